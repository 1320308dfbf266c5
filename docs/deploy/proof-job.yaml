# One proof in sixteen parts: see ../proofs.md. Push the image to your registry, and name it and your
# puzzle below. Needs Kubernetes 1.29.
apiVersion: batch/v1
kind: Job
metadata:
  name: proof
spec:
  completionMode: Indexed
  completions: 16
  parallelism: 8
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      # A part that is evicted starts again, and that does not count as a failure.
      - action: Ignore
        onPodConditions:
          - { type: DisruptionTarget, status: "True" }
      # Another try would say the same: the puzzle is unsolvable, or the request is wrong.
      - action: FailJob
        onExitCodes: { containerName: solve, operator: In, values: [1, 2] }
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: { type: RuntimeDefault }
      volumes:
        - { name: share, emptyDir: { sizeLimit: 1Mi } }
      # A Job counts from 0 and parts from 1, and the solver's image has no shell to add with.
      initContainers:
        - name: number
          image: busybox:1.37
          command: [sh, -c, 'echo "$((JOB_COMPLETION_INDEX + 1))/16" > /share/part']
          volumeMounts:
            - { name: share, mountPath: /share }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
      containers:
        - name: solve
          image: registry.example/lightsout:1.2.0
          args:
            - grid
            - solve
            - rows=31
            - cols=31
            - wrap=torus
            - grid=on
            - part=@/share/part
            - time_limit_ms=1000000000
            # A node's log is rotated by size, so the reply is kept small.
            - format=packed
            - --json
          volumeMounts:
            - { name: share, mountPath: /share, readOnly: true }
          # From the limits the solver takes two threads and a memory budget of 1 GiB.
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
