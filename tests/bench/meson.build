# Benchmarks of other areas link this for interleaved timing and FastNoise2.
bench_support = declare_dependency(
  link_with: static_library('bench-support', 'peer.c', 'interleaved.c',
    dependencies: [core, test_support]),
  include_directories: '.',
  dependencies: [test_support, dependency('gmodule-2.0', include_type: 'system')],
)

bench = executable('bench',
  'bench.c',
  'features.c',
  'gallery.c',
  'operations.c',
  'scaling.c',
  'sweep.c',
  'table.c',
  dependencies: [core, bench_support],
)

benchmark('noise', bench, env: test_env, depends: module, timeout: 0, verbose: true)

foreach name : ['command', 'export-memory']
  benchmark(name, find_program(name + '.sh'),
    args: meson.project_build_root(), depends: module, timeout: 0, verbose: true)
endforeach

benchmark('opencl', executable('opencl', 'opencl.c', dependencies: test_support),
  env: test_env, depends: module, timeout: 0, verbose: true)

benchmark('start', executable('start', 'start.c', dependencies: gegl),
  args: meson.project_build_root() / 'operations',
  env: {'GEGL_PATH': gegl.get_variable('pluginsdir')}, depends: module, verbose: true)
