/* Registers an operation whose properties are stored in a parameter struct.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#include "operation.h"

#include "host.h"
#include "property-spec.h"

/* The data of an operation's type. */
typedef struct
{
  const SharpeOperationInfo *info;
  GArray *properties;
} TypeData;

/* The data of an operation. Its base classes differ, so this is qdata. */
typedef struct
{
  const TypeData *type;
  GMutex lock;
  void *params;
  GValue values[]; /* as they were set, before rounding to a member's type */
} PropertyStore;

static GQuark data_quark;

static PropertyStore *
get_store (gpointer object)
{
  return g_object_get_qdata (object, data_quark);
}

static TypeData *
get_type_data (GType type)
{
  return g_type_get_qdata (type, data_quark);
}

static void
free_store (gpointer data)
{
  PropertyStore *store = data;

  for (guint n = 0; n < store->type->properties->len; n++)
    g_value_unset (&store->values[n]);
  g_mutex_clear (&store->lock);
  g_free (store->params);
  g_free (store);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *)
{
  PropertyStore *store = get_store (object);
  GValue *stored = &store->values[id - 1];

  g_mutex_lock (&store->lock);
  g_value_unset (stored);
  g_value_copy (value, g_value_init (stored, G_VALUE_TYPE (value)));
  sharpe_store_property (
      &g_array_index (store->type->properties, SharpeProperty, id - 1), value,
      store->params);
  g_mutex_unlock (&store->lock);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *)
{
  PropertyStore *store = get_store (object);

  g_mutex_lock (&store->lock);
  g_value_copy (&store->values[id - 1], value);
  g_mutex_unlock (&store->lock);
}

static void
init_instance (GTypeInstance *instance, gpointer klass)
{
  const TypeData *type = get_type_data (G_TYPE_FROM_CLASS (klass));
  const SharpeOperationInfo *info = type->info;
  PropertyStore *store
      = g_malloc0 (sizeof *store + type->properties->len * sizeof (GValue));

  store->type = type;
  store->params = info->initial_params
                      ? g_memdup2 (info->initial_params, info->params_size)
                      : g_malloc0 (info->params_size);
  g_mutex_init (&store->lock);
  g_object_set_qdata_full ((GObject *)instance, data_quark, store, free_store);
}

static void
install_properties (GObjectClass *klass, const GArray *properties)
{
  const SharpeProperty *rows = &g_array_index (properties, SharpeProperty, 0);
  bool has_pages = false;

  klass->set_property = set_property;
  klass->get_property = get_property;
  for (guint n = 0; n < properties->len; n++)
    has_pages |= g_str_equal (rows[n].name, "controls");
  for (guint n = 0; n < properties->len; n++)
    g_object_class_install_property (
        klass, n + 1,
        sharpe_create_param_spec (&rows[n], G_TYPE_FROM_CLASS (klass),
                                  has_pages));
}

static void
init_class (gpointer klass, gpointer data)
{
  const SharpeOperationInfo *info = data;
  TypeData *type = g_new (TypeData, 1);

  *type = (TypeData){ info,
                      sharpe_merge_properties (info->groups, info->overrides) };
  g_type_set_qdata (G_TYPE_FROM_CLASS (klass), data_quark, type);
  install_properties (klass, type->properties);

  gegl_operation_class_set_keys (
      klass, "name", info->name, "title", _ (info->title), "description",
      _ (info->description), "categories", info->categories, nullptr);
  if (info->is_position_dependent)
    gegl_operation_class_set_key (klass, "position-dependent", "true");
  if (info->menu_path != nullptr)
    gegl_operation_class_set_keys (klass, "gimp:menu-path", info->menu_path,
                                   "gimp:menu-label", _ (info->menu_label),
                                   nullptr);
  if (info->init_class != nullptr)
    info->init_class (klass);
}

void
sharpe_operation_register (GTypeModule *module, GType parent_type,
                           const SharpeOperationInfo *info)
{
  GTypeQuery parent;

  sharpe_watch_nodes ();
  data_quark = g_quark_from_string ("sharpe-operation");
  g_type_query (parent_type, &parent);
  g_type_module_register_type (module, parent_type, info->type_name,
                               &(GTypeInfo){
                                   .class_size = parent.class_size,
                                   .class_init = init_class,
                                   .class_data = info,
                                   .instance_size = parent.instance_size,
                                   .instance_init = init_instance,
                               },
                               0);
}

const SharpeOperationInfo *
sharpe_operation_get_info (GType type)
{
  return get_type_data (type)->info;
}

void
sharpe_operation_copy_params (GeglOperation *operation, void *params)
{
  PropertyStore *store = get_store (operation);

  g_mutex_lock (&store->lock);
  memcpy (params, store->params, store->type->info->params_size);
  g_mutex_unlock (&store->lock);
}

void *
sharpe_operation_dup_params (GeglOperation *operation)
{
  void *params = g_malloc (get_store (operation)->type->info->params_size);

  sharpe_operation_copy_params (operation, params);
  return params;
}
