# GEGL reads every .json file below its module directories as an operation. The
# check is inside project(), because meson records any later error in such a file.
project('gegl-sharpe',
  meson.current_build_dir().replace('\\', '/').contains('/gegl-0.4/plug-ins')
    ? error('Build outside gegl-0.4/plug-ins: there, the .json files of a build directory stop GIMP from starting.')
    : 'c',
  version: '2.0.0',
  license: 'LGPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu2x', 'warning_level=2', 'buildtype=release',
                    'optimization=2'],
)

fs = import('fs')
cc = meson.get_compiler('c')

if not cc.compiles(files('build-aux/c23-probe.c'), args: '-std=gnu2x', name: 'C23')
  error('''@0@ @1@ is too old: gegl-sharpe needs GCC 13 or later, or Clang 19 or later.
Set CC to one of these, or run ./quickstart, which finds or installs one.'''.format(
    {'gcc': 'GCC', 'clang': 'Clang'}.get(cc.get_id(), cc.get_id()), cc.version()))
endif

libm = cc.find_library('m', required: false)

# Contraction would change the fast32 hash and make the back ends differ.
add_project_arguments(
  '-ffp-contract=off',
  '-fno-math-errno',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  '-DG_LOG_DOMAIN="sharpe"',
  language: 'c',
)

# Tables omit trailing members that are zero. Clang alone warns about that
# inside a designated initializer.
if cc.get_id() == 'clang'
  add_project_arguments('-Wno-missing-field-initializers', language: 'c')
endif

# GCC spills AVX registers with aligned moves to a stack that it does not
# align on Windows (GCC bug 54412).
if host_machine.system() == 'windows' and cc.get_id() == 'gcc'
  add_project_arguments('-Wa,-muse-unaligned-vector-move', language: 'c')
  # Links libgcc and winpthreads statically: GIMP is built with Clang, and need
  # not ship their DLLs. The other libraries are named by their import files.
  add_project_link_arguments('-static', language: 'c')
endif

# On these systems GIMP has its own GLib, which can be older than the headers,
# whose macros would otherwise call the newest functions.
if host_machine.system() in ['darwin', 'windows']
  add_project_arguments('-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
                        '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74', language: 'c')
endif

common_include = include_directories('common')
subdir('common')

if get_option('core-only')
  subdir('tests/core')
  subdir_done()
endif

gegl = dependency('gegl-0.4', version: '>= 0.4.42', include_type: 'system')
gio = dependency('gio-2.0', include_type: 'system')
gimp2 = dependency('gimpui-2.0', required: false, include_type: 'system')
gimp3 = dependency('gimpui-3.0', required: false, include_type: 'system')

assert(not (meson.project_build_root() + '/').startswith(gegl.get_variable('pluginsdir') + '/'),
  'Delete this build directory: inside GEGL\'s module directory, its .json files stop GIMP from starting.')

# What a GEGL module links. On macOS it takes these symbols from the process
# that loads it, so that it uses GIMP.app's libraries and not Homebrew's.
module_dependencies = [gegl, gio]
if host_machine.system() == 'darwin'
  module_dependencies = [gegl.partial_dependency(compile_args: true),
                         gio.partial_dependency(compile_args: true)]
endif

# GEGL and GIMP search only their own directories, so the prefix applies only to
# a relative data-home and config-home. A plug-in goes in gimp2_plugin_dir or
# gimp3_plugin_dir, in a directory of its own name, which starts with "sharpe-".
data_home = get_option('data-home')
config_home = get_option('config-home')
assert((data_home == '') == (config_home == ''),
  'Set both data-home and config-home, or neither.')

if data_home == ''
  gegl_plugin_dir = gegl.get_variable('pluginsdir')
  if gimp2.found()
    gimp2_plugin_dir = dependency('gimp-2.0').get_variable('gimplibdir') / 'plug-ins'
  endif
  if gimp3.found()
    gimp3_plugin_dir = dependency('gimp-3.0').get_variable('gimplibdir') / 'plug-ins'
  endif
else
  gegl_plugin_dir = fs.expanduser(data_home) / 'gegl-0.4/plug-ins'
  gimp_profiles = fs.expanduser(config_home) / 'GIMP'
  gimp2_plugin_dir = gimp_profiles / '2.10/plug-ins'
  if gimp3.found()
    gimp3_plugin_dir = gimp_profiles / '3.@0@/plug-ins'.format(gimp3.version().split('.')[1])
  endif
endif

# The module finds its catalogs beside itself, so this directory can be moved.
module_dir = gegl_plugin_dir / meson.project_name()
module_suffix = host_machine.system() == 'darwin' ? 'dylib' : []

subdir('common/opencl')
subdir('operations')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
