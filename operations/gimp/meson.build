# GIMP runs a plug-in from a directory of the same name.
plug_in_sources = files('operations.c', 'presets.c', 'settings.c')
condition_sources = files('2/condition.c')

if gimp2.found()
  gimp2_plug_in = executable('sharpe-noise', plug_in_sources, condition_sources,
    '2/arguments.c', '2/control.c', '2/dialog.c', '2/files.c', '2/filters.c',
    '2/main.c', '2/preview.c', '2/procedures.c',
    include_directories: common_include,
    dependencies: [gimp2, gegl, gio, libm],
    win_subsystem: 'windows',
    install: true,
    install_dir: gimp2_plugin_dir / 'sharpe-noise',
  )
endif

if gimp3.found()
  gimp3_plug_in = executable('sharpe-tools', plug_in_sources,
    '3/animation.c', '3/export-maps.c', '3/export.c', '3/filter.c',
    '3/gallery.c', '3/gradient.c', '3/layer.c', '3/load.c', '3/main.c',
    '3/map-chooser.c', '3/map-file.c', '3/map-stack.c', '3/maps.c',
    '3/preset-files.c', '3/procedures.c', '3/rescale.c',
    include_directories: common_include,
    dependencies: [gimp3, gegl, gio, libm],
    win_subsystem: 'windows',
    install: true,
    install_dir: gimp3_plugin_dir / 'sharpe-tools',
  )
endif
