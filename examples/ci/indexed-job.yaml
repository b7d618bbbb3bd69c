# Checks a repository in four shards. The claim's volume contains the willapply executable, and a checkout in repository/.
apiVersion: batch/v1
kind: Job
metadata:
  name: willapply
spec:
  completionMode: Indexed
  completions: 4 # the N of --shard below
  parallelism: 4
  backoffLimitPerIndex: 0 # a failed shard is not retried and does not stop the others
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: check
          image: busybox:1.37
          workingDir: /src
          # The index counts from 0, and shards from 1.
          command: [sh, -c, 'exec ./willapply check repository --recursive --shard "$((JOB_COMPLETION_INDEX + 1))/4"']
          volumeMounts:
            - { name: source, mountPath: /src, readOnly: true }
      volumes:
        - name: source
          persistentVolumeClaim: { claimName: willapply-source, readOnly: true }
