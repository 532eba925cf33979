heights_fixture = static_library('heights-fixture', 'files.c',
  dependencies: [test_support, gio])
heights_tests = {'history': [], 'extents': [], 'load': []}

# The parsers, without GEGL around them.
parser_sources = files(
  '../../common/io/elevation.c',
  '../../common/io/npy-file.c',
  '../../common/io/raster.c',
  '../../common/io/raw-file.c',
  '../../common/io/truncation.c',
  '../../common/io/tiff-file.c',
)

if libtiff.found()
  tiff_writer = static_library('tiff-writer', 'tiff-writer.c',
    dependencies: [test_support, libtiff])
  heights_tests += {'tiff': [tiff_writer]}

  test('parser-fuzz',
    executable('parser-fuzz', 'mutations.c', 'fuzz-target.c', parser_sources,
      c_args: '-DSHARPE_RASTER_MAX_SIDE=256',
      link_with: [heights_fixture, tiff_writer],
      dependencies: [test_support, core, gio, libtiff]),
    env: export_env, protocol: 'tap', suite: 'heights', timeout: 120)
endif

foreach name, libraries : heights_tests
  test('height-' + name,
    executable(name, name + '.c',
      link_with: [heights_fixture, libraries],
      dependencies: [test_support, gio, libtiff]),
    env: export_env, depends: [module, tiff_module], protocol: 'tap',
    suite: 'heights', timeout: 240)
endforeach

if host_machine.system() == 'linux' and libtiff.found()
  test('height-command', find_program('command.sh'),
    env: export_env, depends: [module, tiff_module], protocol: 'tap',
    suite: 'export-command', timeout: 600)
endif
