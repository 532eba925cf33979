operations = [
  'cellular',
  'erode',
  'fbm-terrain',
  'gabor',
  'height-load',
  'material',
  'mesh-save',
  'perlin',
  'r16-save',
  'shade',
  'simplex',
  'value',
  'vox-save',
  'voxel-height',
]

sources = files('module.c')
sources += module_sources
registrations = []
foreach name : operations
  sources += files('sharpe-@0@.c'.format(name))
  registrations += 'OPERATION (@0@)'.format(name.underscorify())
endforeach

configure_file(output: 'operation-list.h',
  configuration: {'SHARPE_OPERATIONS': ' '.join(registrations)})

module = shared_module('gegl-sharpe', sources,
  name_prefix: '',
  name_suffix: module_suffix,
  c_args: '-DGEGL_OP_BUNDLE',
  dependencies: [core, module_dependencies],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: module_dir,
)

subdir('tiff')
subdir('gimp')
