# Frames a second of the NES emulator, from a checkout of mame/optcarrot beside Railgauge's. Its picture must stay the same.
primary: fps

workloads:
  nes:
    command: [ruby, bin/optcarrot, --benchmark, examples/Lan_Master.nes]
    dir: ../../optcarrot
    extract: {fps: {pattern: 'fps: (\S+)', better: higher}}
    checksum: 'checksum: (\d+)'

matrix:
  jit: [off, yjit]
