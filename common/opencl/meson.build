foreach name, is_spherical : {'plane': '0', 'sphere': '1'}
  module_sources += custom_target(
    input: '../kernel/kernels.cl',
    output: name + '-kernels.cl.h',
    depfile: name + '-kernels.cl.d',
    command: [find_program('embed'), '@INPUT@', '@OUTPUT@', '@DEPFILE@',
              cc.cmd_array(), '-I' + meson.project_source_root() / 'common',
              '-DSHARPE_IS_SPHERICAL=' + is_spherical],
  )
endforeach
