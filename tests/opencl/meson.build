# The core has to stay in the subset of C that is OpenCL C 1.2, without doubles.
clang = find_program('clang', required: false, disabler: true)
foreach name, is_spherical : {'plane': '0', 'sphere': '1'}
  test('opencl-subset-' + name, clang,
    args: ['-x', 'cl', '-cl-std=CL1.2', '-target', 'spir', '-fsyntax-only',
           '-Xclang', '-finclude-default-header', '-Xclang', '-cl-ext=-all',
           '-Wall', '-Wextra', '-Werror', '-D__OPENCL_VERSION__=120',
           '-DSHARPE_BASIS=0', '-DSHARPE_IS_SPHERICAL=' + is_spherical,
           '-I' + meson.project_source_root() / 'common',
           files('../../common/kernel/kernels.cl')],
    suite: 'opencl')
endforeach

opencl_spy = declare_dependency(
  link_with: static_library('opencl-spy', 'spy.c',
    dependencies: [core, test_support]),
  dependencies: test_support,
)

# The tests share PoCL's builds, and leave the user's cache alone.
opencl_env = test_env
opencl_env.set('POCL_CACHE_DIR', meson.current_build_dir() / 'pocl-cache')

foreach name : ['agreement', 'failures', 'scheduler', 'threads']
  test('opencl-' + name, executable(name, name + '.c', dependencies: opencl_spy),
    env: opencl_env, depends: module, protocol: 'tap', suite: 'opencl',
    timeout: 300)
endforeach
