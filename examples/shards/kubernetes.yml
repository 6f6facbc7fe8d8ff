# Measures railgauge.yml in four pods, no two on one node. The image has your app and Railgauge, and the claim is ReadWriteMany.
# Before it: railgauge plan --out /runs/sizes
# After it:  railgauge merge /runs/shard-* --out /runs/all
apiVersion: batch/v1
kind: Job
metadata:
  name: railgauge
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  template:
    metadata:
      labels: {app: railgauge}
    spec:
      # A pod that replaces another resumes its shard.
      restartPolicy: Never
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector: {matchLabels: {app: railgauge}}
              topologyKey: kubernetes.io/hostname
      containers:
        - name: railgauge
          image: shop-with-railgauge
          workingDir: /app
          env:
            - {name: RUNS, value: /runs}
          # Kubernetes counts from 0, and shards from 1.
          command: [sh, -c, 'shard=`expr "$JOB_COMPLETION_INDEX" + 1`; exec railgauge run --shard "$shard/4" --plan "$RUNS/sizes" --out "$RUNS/shard-$shard"']
          # A limit on CPU would throttle trials at random.
          resources:
            requests: {cpu: "2", memory: 2Gi}
          volumeMounts:
            - {name: runs, mountPath: /runs}
      volumes:
        - name: runs
          persistentVolumeClaim: {claimName: railgauge-runs}
