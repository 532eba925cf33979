# po/update, not meson, writes the template: it needs no list of sources.
import('i18n').gettext(meson.project_name(), install_dir: module_dir / 'locale')
