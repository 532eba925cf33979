test_env = environment({
  'SHARPE_TEST_DATA': meson.current_source_dir(),
  'GEGL_SWAP': meson.current_build_dir() / 'swap',
})
test_env.set('GEGL_PATH', gegl.get_variable('pluginsdir'),
  meson.project_build_root() / 'operations')

test('translations', find_program('translations.sh'), protocol: 'tap')
if host_machine.system() == 'linux'
  test('exports', find_program('exports.sh'), args: module, protocol: 'tap')
  test('stack', find_program('stack.sh'), env: test_env, depends: module,
    protocol: 'tap', timeout: 300)
endif
subdir('support')
subdir('core')
subdir('noise')
subdir('robustness')
subdir('pictures')
subdir('export')
subdir('opencl')
subdir('examples')
subdir('gimp')
subdir('install')
subdir('bench')
subdir('erode')
subdir('mesh')
subdir('shade')
subdir('material')
subdir('gabor')
subdir('heights')
subdir('projection')
subdir('windows')
