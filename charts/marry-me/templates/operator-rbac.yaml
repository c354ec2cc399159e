{{- /* These outlive an uninstall: as it stops, the operator needs them to take its finalizers off the Weddings. */ -}}
{{- define "marry-me.operator.rbacMetadata" -}}
{{ include "marry-me.metadata" (list . "operator") }}
annotations: { helm.sh/resource-policy: keep }
{{- end -}}

apiVersion: v1
kind: ServiceAccount
metadata: {{- include "marry-me.operator.rbacMetadata" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "marry-me.operator.rbacMetadata" . | nindent 2 }}
rules:
  - { apiGroups: [marryme.dev], resources: [weddings], verbs: [get, list, watch, patch] }
  - { apiGroups: [marryme.dev], resources: [weddings/status], verbs: [update] }
  - { apiGroups: [kafka.strimzi.io], resources: [kafkatopics], verbs: [get, list, watch, create, update, delete] }
  - { apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, update, delete] }
  - { apiGroups: [''], resources: [services], verbs: [get, list, watch, create, update, delete] }
  - { apiGroups: [batch], resources: [jobs], verbs: [get, list, watch, create, update, delete] }
  - { apiGroups: [''], resources: [pods, configmaps], verbs: [list, watch] }
  # In a Role, this reaches only the release's own namespace.
  - { apiGroups: [''], resources: [namespaces], verbs: [get] }
  - { apiGroups: [events.k8s.io], resources: [events], verbs: [create] }
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create] }
  - { apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [marry-me-operator], verbs: [get, update] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "marry-me.operator.rbacMetadata" . | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: marry-me-operator }
subjects:
  - { kind: ServiceAccount, name: marry-me-operator, namespace: {{ .Release.Namespace | quote }} }
