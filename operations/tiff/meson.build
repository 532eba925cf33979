# TIFF support is a module of its own, so that the main module loads where
# libtiff is missing or has another ABI.
libtiff = dependency('libtiff-4', version: '>= 4.5.0', required: false,
  static: host_machine.system() == 'darwin', include_type: 'system')
tiff_sources = files('../../common/io/raster.c', '../../common/io/tiff-file.c')
tiff_module = []

if libtiff.found()
  tiff_module = shared_module('gegl-sharpe-tiff', 'module.c', tiff_sources,
    name_prefix: '',
    name_suffix: module_suffix,
    include_directories: common_include,
    dependencies: [module_dependencies, libm, libtiff],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: module_dir,
  )
endif
