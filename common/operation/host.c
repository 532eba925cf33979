/* Workarounds for GEGL, the gegl command and GIMP: every walk of the graph, and
 * every test of the program's name.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

/* GEGL hands formats and extents downstream only. Two of our results must
 * depend on the consumers too:
 *
 * - the encoding of heights, because each of GEGL's savers converts to the
 *   encoding of its file type, which would bend them;
 * - the extent of a source without a size, because savers never finish an
 *   infinite plane, and filters such as gegl:gaussian-blur skip it.
 *
 * All walks see the nodes inside meta operations, never the meta operations. */

#include "host.h"

#include <stdlib.h>

#include "footprint.h"
#include "io/bytes.h"
#include "io/error.h"

/* What an operation of this module has asked about its surroundings. */
typedef struct
{
  SharpeValidateFunc *validate;

  bool tracks_input;
  GeglRectangle input_extent;

  bool tracks_demand;
  bool has_demand; /* demand is current */
  SharpeDemand demand;

  bool tracks_encoding;
  bool is_linear_by_default;
  bool has_reported_conflict;
} Tracker;

/* Marks on nodes. */
typedef enum
{
  FLAG_DISPOSED = 1 << 0,
  FLAG_EXPECTS_RESTART = 1 << 1,
  FLAG_VALIDATED_UNLINKED = 1 << 2,
  FLAG_VALIDATED_LINKED = 1 << 3,
  FLAG_BLEND_CROP = 1 << 4,
  FLAG_COMMAND_OUTPUT = 1 << 5
} Flag;

static GQuark tracker_quark;
static GQuark flags_quark;
static GQuark mask_bounds_quark;

/* The number of trackers with tracks_demand. Atomic. */
static int demand_tracker_count;

static thread_local GeglNode *running_saver;

/* Set while this file queries or invalidates other nodes, which reenters it. */
static thread_local bool is_querying;
static thread_local bool is_invalidating;

/* Nodes */

bool
sharpe_is_operation (GeglNode *node, const char *operation_name)
{
  return node != nullptr
         && g_strcmp0 (gegl_node_get_operation (node), operation_name) == 0;
}

bool
sharpe_is_our_node (GeglNode *node)
{
  return g_str_has_prefix (gegl_node_get_operation (node) ?: "", "sharpe:");
}

static bool
has_flag (GeglNode *node, Flag flag)
{
  return GPOINTER_TO_UINT (g_object_get_qdata (G_OBJECT (node), flags_quark))
         & flag;
}

/* Returns the previous value. */
static bool
set_flag (GeglNode *node, Flag flag, bool value)
{
  guint flags
      = GPOINTER_TO_UINT (g_object_get_qdata (G_OBJECT (node), flags_quark));

  g_object_set_qdata (G_OBJECT (node), flags_quark,
                      GUINT_TO_POINTER (value ? flags | flag : flags & ~flag));
  return flags & flag;
}

/* Returns whether node only forwards to the nodes inside it. A graph that was
 * read from XML has children, but is also the gegl:nop at their end. */
static bool
is_container (GeglNode *node)
{
  return gegl_node_is_graph (node) && !sharpe_is_operation (node, "gegl:nop");
}

/* Unlike gegl_node_get_producer, never returns a meta operation. */
static GeglNode *
get_source (GeglNode *node, const char *pad)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (node);

  return operation && gegl_node_has_pad (node, pad)
             ? gegl_operation_get_source_node (operation, pad)
             : nullptr;
}

static bool
is_saver (GeglNode *node)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (node);

  return GEGL_IS_OPERATION_SINK (operation)
         && (gegl_operation_sink_needs_full (operation)
             || gegl_node_find_property (node, "path") != nullptr);
}

/* Returns whether node is one of our filters that read the whole input. */
static bool
is_map_filter (GeglNode *node)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (node);

  return sharpe_is_our_node (node) && GEGL_IS_OPERATION_FILTER (operation)
         && !GEGL_IS_OPERATION_POINT_FILTER (operation);
}

static GeglNode *
get_wrapper (GeglNode *node, const char *operation_name)
{
  GeglNode *parent = gegl_node_get_parent (node);

  return sharpe_is_operation (parent, operation_name) ? parent : nullptr;
}

GeglNode *
sharpe_get_load_wrapper (GeglNode *node)
{
  return get_wrapper (node, "gegl:load");
}

bool
sharpe_is_file_loader (GeglNode *node)
{
  return g_str_has_suffix (gegl_node_get_operation (node) ?: "", "-load")
         && !sharpe_is_our_node (node)
         && !sharpe_is_operation (node, "gegl:gegl-buffer-load")
         && gegl_node_find_property (node, "path") != nullptr;
}

static void
track_demand (Tracker *tracker, bool value)
{
  g_atomic_int_add (&demand_tracker_count, value - tracker->tracks_demand);
  tracker->tracks_demand = value;
}

static void
free_tracker (gpointer tracker)
{
  track_demand (tracker, false);
  g_free (tracker);
}

static Tracker *
find_tracker (GeglNode *node)
{
  GeglOperation *operation = gegl_node_get_gegl_operation (node);

  return operation ? g_object_get_qdata (G_OBJECT (operation), tracker_quark)
                   : nullptr;
}

static Tracker *
ensure_tracker (GeglOperation *operation)
{
  Tracker *tracker = g_object_get_qdata (G_OBJECT (operation), tracker_quark);

  if (tracker == nullptr)
    {
      tracker = g_new0 (Tracker, 1);
      g_object_set_qdata_full (G_OBJECT (operation), tracker_quark, tracker,
                               free_tracker);
    }
  return tracker;
}

/* Errors */

/* The gegl command builds one graph, runs it once and exits. */
static bool
is_gegl_command (void)
{
  return g_strcmp0 (g_get_prgname (), "gegl") == 0
         || g_strcmp0 (g_get_prgname (), "gegl.exe") == 0;
}

void
sharpe_report_error (const GError *error, GError **destination)
{
  if (destination != nullptr)
    {
      if (*destination == nullptr)
        *destination = g_error_copy (error);
    }
  else if (is_gegl_command ())
    {
      /* It ignores the result of an operation, and would exit with 0. */
      g_printerr ("gegl: %s\n", error->message);
      exit (EXIT_FAILURE);
    }
  else
    g_warning ("%s", error->message);
}

/* A node prepares its graph from a handler of the operation's "notify". */
bool
sharpe_is_setting_property (GeglOperation *operation)
{
  return g_signal_get_invocation_hint (operation) != nullptr;
}

void
sharpe_validate_early (GeglOperation *operation, SharpeValidateFunc *validate)
{
  ensure_tracker (operation)->validate = validate;
}

/* Upstream */

static const char *const INPUT_PADS[] = { "input", "aux", "aux2" };

GPtrArray *
sharpe_list_upstream_nodes (GeglNode *node)
{
  GPtrArray *nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  g_autoptr (GHashTable) visited = g_hash_table_new (nullptr, nullptr);

  g_ptr_array_add (stack, node);
  while (stack->len > 0)
    {
      node = g_ptr_array_steal_index (stack, stack->len - 1);
      if (node == nullptr || !g_hash_table_add (visited, node))
        continue;
      g_ptr_array_add (nodes, node);
      for (int n = G_N_ELEMENTS (INPUT_PADS) - 1; n >= 0; n--)
        g_ptr_array_add (stack, get_source (node, INPUT_PADS[n]));
    }
  return nodes;
}

/* Filters convert to the format that they work in, usually linear RGB, so only
 * the origin's format tells what the numbers were. */
GeglNode *
sharpe_find_origin (GeglNode *source)
{
  g_autoptr (GPtrArray) nodes = sharpe_list_upstream_nodes (source);

  for (guint n = 0; n < nodes->len; n++)
    {
      GeglNode *node = nodes->pdata[n];
      bool is_stored = !gegl_node_has_pad (node, "input")
                       && (gegl_node_find_property (node, "path")
                           || gegl_node_find_property (node, "buffer"));

      if (!gegl_node_get_passthrough (node)
          && (is_stored || sharpe_is_our_node (node)
              || sharpe_is_operation (node, "gegl:cast-format")))
        return node;
    }
  return nullptr;
}

/* In GIMP the first node is the drawable. A filter in between hands on linear
 * RGB, whatever the drawable's format is. */
const Babl *
sharpe_get_first_format (GeglOperation *operation)
{
  GeglNode *first = nullptr;

  for (GeglNode *node = get_source (operation->node, "input"); node;
       node = get_source (node, "input"))
    first = node;
  return first ? gegl_operation_get_format (
                     gegl_node_get_gegl_operation (first), "output")
               : nullptr;
}

/* For "gegl -s" and for videos, the command renders its graph by hand, while
 * the saver is a child of that graph with nothing linked yet. */
GeglNode *
sharpe_get_saver_source (GeglNode *saver, bool *is_linked)
{
  GeglNode *wrapper = get_wrapper (saver, "gegl:save");
  GeglNode *source = get_source (saver, "input");
  GeglNode *graph = gegl_node_get_parent (wrapper ?: saver);

  *is_linked = source && (!wrapper || get_source (source, "input"));
  if (*is_linked)
    return source;
  return is_gegl_command () && sharpe_is_operation (graph, "gegl:nop")
             ? graph
             : nullptr;
}

static GeglRectangle
get_input_extent (GeglNode *node)
{
  GeglNode *source = get_source (node, "input");

  return source ? gegl_node_get_bounding_box (source) : (GeglRectangle){};
}

GeglRectangle
sharpe_track_input_extent (GeglOperation *operation)
{
  Tracker *tracker = ensure_tracker (operation);

  tracker->tracks_input = true;
  tracker->input_extent = get_input_extent (operation->node);
  return tracker->input_extent;
}

/* Downstream */

/* A connection into node. */
typedef struct
{
  GeglNode *node;
  const char *pad;
} Edge;

/* Returns the saver that the gegl command has yet to link, if node is its
 * graph. */
static GeglNode *
find_unlinked_saver (GeglNode *node)
{
  g_autoptr (GSList) nodes
      = is_gegl_command () ? gegl_node_get_children (node) : nullptr;
  bool is_linked = false;

  for (GSList *item = nodes; item; item = item->next)
    if (sharpe_is_operation (item->data, "gegl:save"))
      nodes = g_slist_concat (nodes, gegl_node_get_children (item->data));
    else if (is_saver (item->data)
             && sharpe_get_saver_source (item->data, &is_linked) == node)
      return item->data;
  return nullptr;
}

static void
append_consumers (GArray *edges, GeglNode *source)
{
  if (!gegl_node_has_pad (source, "output"))
    return;

  g_autofree GeglNode **nodes = nullptr;
  g_autofree const char **pads = nullptr;
  int count = gegl_node_get_consumers (source, "output", &nodes, &pads);
  Edge unlinked
      = { count == 0 ? find_unlinked_saver (source) : nullptr, "input" };

  for (int n = 0; n < count; n++)
    {
      Edge edge = { is_container (nodes[n])
                        ? gegl_node_get_input_proxy (nodes[n], "input")
                        : nodes[n],
                    g_intern_string (pads[n]) };

      if (!has_flag (edge.node, FLAG_DISPOSED))
        g_array_append_val (edges, edge);
    }
  if (unlinked.node != nullptr)
    g_array_append_val (edges, unlinked);
}

/* Returns what depends on node, breadth first. The walk includes but does not
 * pass the nodes that satisfy is_end, which may be nullptr. */
static GPtrArray *
list_downstream_nodes (GeglNode *node, bool (*is_end) (GeglNode *))
{
  GPtrArray *nodes = g_ptr_array_new ();
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  g_autoptr (GHashTable) visited = g_hash_table_new (nullptr, nullptr);

  append_consumers (edges, node);
  for (guint n = 0; n < edges->len; n++)
    {
      node = g_array_index (edges, Edge, n).node;
      if (!g_hash_table_add (visited, node))
        continue;
      g_ptr_array_add (nodes, node);
      if (is_end == nullptr || !is_end (node))
        append_consumers (edges, node);
    }
  return nodes;
}

char *
sharpe_dup_output_path (GeglNode *node)
{
  g_autoptr (GPtrArray) nodes = list_downstream_nodes (node, nullptr);
  char *path = nullptr;

  for (guint n = 0; n < nodes->len && path == nullptr; n++)
    if (is_saver (nodes->pdata[n])
        && gegl_node_find_property (nodes->pdata[n], "path") != nullptr)
      gegl_node_get (nodes->pdata[n], "path", &path, nullptr);
  return path;
}

/* The encoding of heights */

typedef struct
{
  GeglNode *linear;     /* one of GEGL's savers of linear numbers */
  GeglNode *perceptual; /* one of GEGL's other savers of files */
  bool has_buffer_sink;
} Savers;

/* Our own savers and filters read any encoding, so the walk ends at them. */
static Savers
find_savers (GeglNode *node)
{
  static const char *const linear_savers[]
      = { "gegl:exr-save", "gegl:npy-save", "gegl:rgbe-save", nullptr };
  g_autoptr (GPtrArray) nodes
      = list_downstream_nodes (node, sharpe_is_our_node);
  Savers savers = {};

  for (guint n = 0; n < nodes->len; n++)
    {
      GeglNode *saver = nodes->pdata[n];

      if (!is_saver (saver) || sharpe_is_our_node (saver))
        continue;
      if (g_strv_contains (linear_savers, gegl_node_get_operation (saver)))
        savers.linear = saver;
      else if (gegl_node_find_property (saver, "path") == nullptr)
        savers.has_buffer_sink = true;
      else
        savers.perceptual = saver;
    }
  return savers;
}

bool
sharpe_is_saved_as_linear (GeglOperation *operation, bool fallback)
{
  Tracker *tracker = ensure_tracker (operation);
  Savers savers = running_saver ? (Savers){} : find_savers (operation->node);

  tracker->tracks_encoding = true;
  tracker->is_linear_by_default = fallback;
  if (!savers.linear || !savers.perceptual)
    tracker->has_reported_conflict = false;
  else if (!tracker->has_reported_conflict && !is_invalidating)
    {
      g_warning (_ ("%s is linked to both %s, which writes linear numbers, and "
                    "%s, which writes perceptual ones. A node has one "
                    "encoding, so the first saver gets wrong heights. Link one "
                    "saver at a time, or use a node for each."),
                 gegl_operation_get_name (operation),
                 gegl_node_get_operation (savers.linear),
                 gegl_node_get_operation (savers.perceptual));
      tracker->has_reported_conflict = true;
    }

  if (savers.linear || savers.perceptual || savers.has_buffer_sink)
    return savers.linear && !savers.perceptual;
  return fallback;
}

/* In a program that continues, GEGL's cache would hand the rounded pixels to
 * later consumers, so this holds only in the gegl command. */
bool
sharpe_is_saved_in_16_bits (GeglOperation *operation)
{
  if (!is_gegl_command ())
    return false;

  g_autoptr (GPtrArray) nodes
      = list_downstream_nodes (operation->node, nullptr);
  int saver_count = 0;

  for (guint n = 0; n < nodes->len; n++)
    {
      GeglNode *node = nodes->pdata[n];

      if (sharpe_is_operation (node, "gegl:png-save")
          || (sharpe_is_our_node (node) && is_saver (node)))
        saver_count++;
      else if (!sharpe_is_operation (node, "gegl:nop")
               && !sharpe_is_operation (node, "gegl:crop"))
        return false;
    }
  return saver_count == 1;
}

/* The extent of a source without a size */

/* What the consumers of one pad need. */
typedef struct
{
  /* The nearest saver that no crop precedes, or nullptr. */
  GeglNode *saver;
  int saver_distance;
  GeglRectangle sibling_extent; /* what is blended on the way there, or empty */
  Edge blend;                   /* where that happens */
  GeglRectangle blend_extent;

  GeglRectangle cropped; /* what the crops need, or empty */
  GeglRectangle window;
  bool has_blend_crop;
  bool needs_finite_extent;
} Needs;

typedef struct
{
  GHashTable *dependents; /* the source, and all that is downstream */
  GHashTable *relevant;   /* what the savers depend on; empty without savers */
  GHashTable *needs;      /* the Needs of each node's output */
} NeedsQuery;

/* GEGL holds the lock of the source while it prepares it, so the query must not
 * ask a dependent for its extent. Returns false unless the extent is finite. */
static bool
get_independent_extent (const NeedsQuery *query, GeglNode *node,
                        GeglRectangle *extent)
{
  if (node == nullptr || g_hash_table_contains (query->dependents, node))
    return false;

  GeglRectangle box = gegl_node_get_bounding_box (node);

  if (sharpe_extent_is_finite (&box))
    *extent = box;
  return sharpe_extent_is_finite (&box);
}

static bool
get_crop (const NeedsQuery *query, Edge edge, GeglRectangle *crop)
{
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  if (!sharpe_is_operation (edge.node, "gegl:crop")
      || !g_str_equal (edge.pad, "input"))
    return false;

  gegl_node_get (edge.node, "x", &x, "y", &y, "width", &width, "height",
                 &height, nullptr);
  if (width <= 0 && height <= 0)
    return get_independent_extent (query, get_source (edge.node, "aux"), crop);
  *crop = sharpe_enclose_region (x, y, x + width, y + height);
  return true;
}

/* Converts the needs of the output of edge.node to those of its edge.pad. */
static void
propagate_needs (const NeedsQuery *query, Edge edge, Needs *needs)
{
  if (needs->saver != nullptr)
    {
      needs->saver_distance++;
      if (!sharpe_invert_transform (edge.node, &needs->sibling_extent))
        needs->sibling_extent
            = sharpe_get_footprint (edge.node, edge.pad, needs->sibling_extent)
                  .region;

      for (gsize n = 0; n < G_N_ELEMENTS (INPUT_PADS); n++)
        if (get_independent_extent (query,
                                    get_source (edge.node, INPUT_PADS[n]),
                                    &needs->sibling_extent))
          {
            needs->blend = edge;
            needs->blend_extent = needs->sibling_extent;
          }
    }

  if (is_map_filter (edge.node))
    needs->needs_finite_extent = true;
  else if (!gegl_rectangle_is_empty (&needs->cropped))
    {
      SharpeFootprint footprint
          = sharpe_get_footprint (edge.node, edge.pad, needs->cropped);

      needs->cropped = footprint.region;
      needs->needs_finite_extent |= footprint.depends_on_extent;
      if (!sharpe_invert_transform (edge.node, &needs->window))
        needs->window = (GeglRectangle){};
    }
}

static void
merge_needs (Needs *sum, Needs needs)
{
  if (needs.saver
      && (!sum->saver || needs.saver_distance < sum->saver_distance))
    {
      sum->saver = needs.saver;
      sum->saver_distance = needs.saver_distance;
      sum->sibling_extent = needs.sibling_extent;
      sum->blend = needs.blend;
      sum->blend_extent = needs.blend_extent;
    }
  if (gegl_rectangle_is_empty (&sum->cropped))
    sum->window = needs.window;
  else if (!gegl_rectangle_is_empty (&needs.cropped)
           && !gegl_rectangle_equal (&sum->window, &needs.window))
    sum->window = (GeglRectangle){};
  gegl_rectangle_bounding_box (&sum->cropped, &sum->cropped, &needs.cropped);
  sum->has_blend_crop |= needs.has_blend_crop;
  sum->needs_finite_extent |= needs.needs_finite_extent;
}

/* Each node is evaluated once, since forks multiply the paths. The recursion is
 * as deep as the graph, like GEGL's own traversals. */
static const Needs *
collect_needs (NeedsQuery *query, GeglNode *node) // NOLINT(misc-no-recursion)
{
  Needs *sum = g_hash_table_lookup (query->needs, node);

  if (sum != nullptr)
    return sum;

  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));

  sum = g_new0 (Needs, 1);
  g_hash_table_insert (query->needs, node, sum);
  append_consumers (edges, node);
  for (guint n = 0; n < edges->len; n++)
    {
      Edge edge = g_array_index (edges, Edge, n);
      Needs needs = {};

      if (g_hash_table_size (query->relevant) > 0
          && !g_hash_table_contains (query->relevant, edge.node))
        continue;
      if (get_crop (query, edge, &needs.cropped))
        {
          needs.window = needs.cropped;
          needs.has_blend_crop = has_flag (edge.node, FLAG_BLEND_CROP);
        }
      else
        {
          needs = is_saver (edge.node) ? (Needs){ .saver = edge.node }
                                       : *collect_needs (query, edge.node);
          propagate_needs (query, edge, &needs);
        }
      merge_needs (sum, needs);
    }
  return sum;
}

/* Our savers get their own extent while they run, so GEGL's come first. */
static int
get_saver_priority (GeglNode *node)
{
  if (!is_saver (node))
    return 0;
  if (node == running_saver)
    return 3;
  return sharpe_is_our_node (node) && !get_wrapper (node, "gegl:save") ? 1 : 2;
}

static void
add_all (GHashTable *set, const GPtrArray *nodes)
{
  for (guint n = 0; n < nodes->len; n++)
    g_hash_table_add (set, nodes->pdata[n]);
}

static Needs
find_needs (GeglNode *source)
{
  g_autoptr (GPtrArray) downstream = list_downstream_nodes (source, nullptr);
  g_autoptr (GHashTable) dependents = g_hash_table_new (nullptr, nullptr);
  g_autoptr (GHashTable) relevant = g_hash_table_new (nullptr, nullptr);
  g_autoptr (GHashTable) needs
      = g_hash_table_new_full (nullptr, nullptr, nullptr, g_free);
  int priority = 1;

  add_all (dependents, downstream);
  g_hash_table_add (dependents, source);
  for (guint n = 0; n < downstream->len; n++)
    priority = MAX (priority, get_saver_priority (downstream->pdata[n]));
  for (guint n = 0; n < downstream->len; n++)
    if (get_saver_priority (downstream->pdata[n]) == priority)
      {
        bool is_linked = false;
        g_autoptr (GPtrArray) upstream = sharpe_list_upstream_nodes (
            sharpe_get_saver_source (downstream->pdata[n], &is_linked));
        g_autoptr (GPtrArray) other_pads
            = sharpe_list_upstream_nodes (downstream->pdata[n]);

        add_all (relevant, upstream);
        add_all (relevant, other_pads);
      }

  bool was_querying = is_querying;

  is_querying = true;
  Needs result
      = *collect_needs (&(NeedsQuery){ dependents, relevant, needs }, source);
  is_querying = was_querying;
  return result;
}

static bool
limits_extent (GeglNode *node)
{
  return is_saver (node) || is_map_filter (node)
         || sharpe_is_operation (node, "gegl:crop");
}

/* Returns whether the first node on a path from source that limits its extent
 * satisfies predicate. */
static bool
is_limited_by (GeglNode *source, bool (*predicate) (GeglNode *))
{
  g_autoptr (GPtrArray) nodes = list_downstream_nodes (source, limits_extent);

  for (guint n = 0; n < nodes->len; n++)
    if (predicate (nodes->pdata[n]))
      return true;
  return false;
}

SharpeDemand
sharpe_get_demand (GeglOperation *operation)
{
  Tracker *tracker = ensure_tracker (operation);

  track_demand (tracker, true);

  /* Two sources that are blended must not ask each other in turn. */
  if (is_querying)
    return tracker->has_demand ? tracker->demand : (SharpeDemand){};

  Needs needs = find_needs (operation->node);

  /* A filter that feeds no saver must still get a finite input. */
  if (needs.saver == nullptr && !needs.needs_finite_extent
      && is_limited_by (operation->node, is_map_filter))
    {
      needs.needs_finite_extent = true;
      gegl_rectangle_bounding_box (&needs.cropped, &needs.cropped,
                                   &SHARPE_DEFAULT_EXTENT);
    }

  tracker->has_demand = true;
  tracker->demand = (SharpeDemand){
    .needs_finite_extent = needs.needs_finite_extent || needs.saver != nullptr,
    .extent = needs.saver ? needs.sibling_extent : needs.cropped,
  };
  if (needs.saver == nullptr && !gegl_rectangle_is_empty (&needs.cropped))
    {
      tracker->demand.window = needs.window;
      tracker->demand.is_cropped = !needs.has_blend_crop;
    }
  return tracker->demand;
}

static bool
is_saveable (GeglRectangle extent)
{
  return (gint64)extent.width * extent.height
         <= (gint64)SHARPE_MAX_SAVED_SIDE * SHARPE_MAX_SAVED_SIDE;
}

static void
report_unsaveable (GeglRectangle extent)
{
  g_autoptr (GError) error = nullptr;

  if (sharpe_extent_is_finite (&extent))
    (void)SHARPE_FAIL (&error,
                       _ ("The image is %d x %d pixels; the limit is the area "
                          "of %d x %d"),
                       extent.width, extent.height, SHARPE_MAX_SAVED_SIDE,
                       SHARPE_MAX_SAVED_SIDE);
  else
    (void)SHARPE_FAIL (&error,
                       _ ("The image is endless; crop it to at most %d x %d "
                          "pixels"),
                       SHARPE_MAX_SAVED_SIDE, SHARPE_MAX_SAVED_SIDE);
  sharpe_report_error (error, nullptr);
}

/* GEGL would write its swap file until the disk is full. It runs no saver for
 * an empty extent. */
GeglRectangle
sharpe_limit_extent (GeglOperation *operation, GeglRectangle extent)
{
  track_demand (ensure_tracker (operation), !is_saveable (extent));
  if (is_saveable (extent) || is_querying)
    return extent;

  GeglNode *saver = find_needs (operation->node).saver;

  if (saver == nullptr || sharpe_is_our_node (saver))
    return extent;
  if (!sharpe_is_setting_property (operation) && !is_invalidating)
    report_unsaveable (extent);
  return (GeglRectangle){};
}

/* GIMP 3 */

/* A live filter is this graph, within the graph of the drawable's filters:
 *
 *   input - translate - crop - OPERATION - crop - aux - translate - blend
 *                                                mask - translate --/ aux2
 *
 * The first translate moves the selection's corner to the origin. The first
 * crop is a gegl:nop except in the bottom filter, so the others get the whole
 * output of the filter below: the layer, and any margin such as a shadow. */

static GeglNode *
get_only_consumer (GeglNode *node)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));

  if (node != nullptr)
    append_consumers (edges, node);
  return edges->len == 1 ? g_array_index (edges, Edge, 0).node : nullptr;
}

/* Returns the bounds of the pixels of mask that are not 0. They are cached
 * until mask is invalidated. */
static GeglRectangle
get_mask_bounds (GeglNode *mask)
{
  GeglRectangle *bounds
      = g_object_get_qdata (G_OBJECT (mask), mask_bounds_quark);
  g_autoptr (GeglBuffer) buffer = nullptr;

  if (bounds != nullptr)
    return *bounds;

  gegl_node_get (mask, "buffer", &buffer, nullptr);
  bounds = g_new0 (GeglRectangle, 1);
  if (buffer != nullptr)
    *bounds = sharpe_find_nonzero_bounds (buffer);
  g_object_set_qdata_full (G_OBJECT (mask), mask_bounds_quark, bounds, g_free);
  return *bounds;
}

/* Returns the extent where the chain of inputs that leads to node enters stack.
 * The stack's pad is no use, as it dangles while the stack is being disposed.
 */
static GeglRectangle
get_stack_input_extent (GeglNode *stack, GeglNode *node)
{
  GeglNode *entry = node;

  for (; node != nullptr; node = get_source (node, "input"))
    if (gegl_node_get_parent (node) == stack)
      entry = node;
  return gegl_node_get_bounding_box (entry);
}

static GeglRectangle
apply_translation (GeglNode *translate, GeglRectangle rect)
{
  double x = 0;
  double y = 0;

  gegl_node_get (translate, "x", &x, "y", &y, nullptr);
  return (GeglRectangle){ rect.x + (int)x, rect.y + (int)y, rect.width,
                          rect.height };
}

GeglRectangle
sharpe_get_layer_extent (GeglOperation *operation, GeglRectangle input_extent)
{
  GeglNode *crop = get_source (operation->node, "input");
  GeglNode *translate = get_source (crop, "input");

  if (!sharpe_is_operation (crop, "gegl:nop")
      || !sharpe_is_operation (translate, "gegl:translate"))
    return input_extent;

  GeglNode *filter = gegl_node_get_parent (crop);
  GeglNode *stack = filter ? gegl_node_get_parent (filter) : nullptr;
  GeglNode *aux = get_only_consumer (get_only_consumer (operation->node));

  if (stack == nullptr || !gegl_node_has_pad (filter, "aux")
      || aux != gegl_node_get_input_proxy (filter, "aux"))
    return input_extent;

  GeglRectangle layer = get_stack_input_extent (stack, translate);
  GeglNode *mask_offset
      = get_source (get_only_consumer (get_only_consumer (aux)), "aux2");
  GeglNode *mask = get_source (mask_offset, "input");

  if (sharpe_is_operation (mask_offset, "gegl:translate")
      && sharpe_is_operation (mask, "gegl:buffer-source"))
    {
      GeglRectangle selection
          = apply_translation (mask_offset, get_mask_bounds (mask));

      /* With "Use the entire layer as input", nothing is translated. */
      gegl_rectangle_intersect (&selection, &selection, &layer);
      selection = apply_translation (translate, selection);
      if (selection.x == 0 && selection.y == 0 && selection.width > 0)
        return selection;
    }
  layer = apply_translation (translate, layer);
  return sharpe_extent_is_finite (&layer) ? layer : input_extent;
}

/* The gegl command */

/* A composer's extent is the union of its inputs. No finite source keeps that
 * equal to the other input once it is rotated or resampled, so the command's
 * graph gets a crop before the composer. Other programs own their graphs. */
static void
crop_before_blend (GeglNode *source)
{
  Needs needs = find_needs (source);
  GeglNode *blend = needs.blend.node;
  GeglRectangle extent = needs.blend_extent;

  if (blend == nullptr || gegl_rectangle_equal (&needs.sibling_extent, &extent))
    return;

  GeglNode *crop = gegl_node_new_child (
      gegl_node_get_parent (blend), "operation", "gegl:crop", "x",
      (double)extent.x, "y", (double)extent.y, "width", (double)extent.width,
      "height", (double)extent.height, nullptr);

  set_flag (crop, FLAG_BLEND_CROP, true);
  gegl_node_link (get_source (blend, needs.blend.pad), crop);

  /* GEGL 0.4.42 lacks the function that replaces this one. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gegl_node_connect_to (crop, "output", blend, needs.blend.pad);
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static void
validate_node (GeglNode *node)
{
  Tracker *tracker = find_tracker (node);
  g_autoptr (GError) error = nullptr;

  if (tracker && tracker->validate
      && !tracker->validate (gegl_node_get_gegl_operation (node), &error))
    sharpe_report_error (error, nullptr);
}

/* gegl:save renders everything before it calls a saver, and for an empty image
 * it calls none. The command adds a saver last, so that is the time to refuse.
 * Other programs may still be building their graph. */
static void
complete_command_graph (GeglNode *saver)
{
  bool is_linked = false;
  GeglNode *source = sharpe_get_saver_source (saver, &is_linked);

  if (source == nullptr || has_flag (saver, FLAG_VALIDATED_LINKED)
      || set_flag (saver,
                   is_linked ? FLAG_VALIDATED_LINKED : FLAG_VALIDATED_UNLINKED,
                   true))
    return;

  g_autoptr (GPtrArray) nodes = sharpe_list_upstream_nodes (source);
  bool has_our_nodes = sharpe_is_our_node (saver);

  for (guint n = 0; n < nodes->len; n++)
    {
      Tracker *tracker = find_tracker (nodes->pdata[n]);

      has_our_nodes |= sharpe_is_our_node (nodes->pdata[n]);
      if (tracker != nullptr && tracker->tracks_demand)
        crop_before_blend (nodes->pdata[n]);
    }
  validate_node (saver);
  for (guint n = 0; n < nodes->len; n++)
    validate_node (nodes->pdata[n]);

  if (has_our_nodes && !is_linked)
    set_flag (source, FLAG_COMMAND_OUTPUT, true);
  if (has_our_nodes && !sharpe_is_our_node (saver))
    {
      GeglRectangle extent = gegl_node_get_bounding_box (source);

      if (!is_saveable (extent))
        report_unsaveable (extent);
    }
}

/* The command never frees the nodes of its chain, and then warns that their
 * caches have leaked. output is its graph, which is being disposed. */
static void
free_command_caches (GeglNode *output)
{
  g_autoptr (GPtrArray) nodes
      = sharpe_list_upstream_nodes (get_source (output, "input"));

  for (guint n = 0; n < nodes->len; n++)
    if (GEGL_OPERATION_GET_CLASS (
            gegl_node_get_gegl_operation (nodes->pdata[n]))
            ->get_cached_region
        != nullptr)
      g_object_run_dispose (nodes->pdata[n]);
}

/* Invalidation */

/* Discards the caches that hold node's output, and makes GEGL prepare it. */
static void
invalidate_output (GeglNode *node)
{
  /* The margins of area filters would overflow the infinite plane. */
  static constexpr GeglRectangle large
      = { -(1 << 24), -(1 << 24), 1 << 25, 1 << 25 };
  GeglOperation *operation = gegl_node_get_gegl_operation (node);
  bool was_invalidating = is_invalidating;

  is_invalidating = true;
  gegl_operation_invalidate (operation, nullptr, FALSE);
  gegl_operation_invalidate (operation, &large, FALSE);
  is_invalidating = was_invalidating;
}

/* Operations that pass on an invalidation may prepare the graph to do so, while
 * a link that is being removed still exists. GEGL does not call them for an
 * empty rectangle, so this comes last. */
static void
invalidate_preparation (GeglNode *node)
{
  bool was_invalidating = is_invalidating;

  is_invalidating = true;
  gegl_operation_invalidate (gegl_node_get_gegl_operation (node),
                             &(GeglRectangle){}, FALSE);
  is_invalidating = was_invalidating;
}

/* Returns whether node's output could differ without some of its consumers. */
static bool
depends_on_consumers (GeglNode *node)
{
  const Tracker *tracker = find_tracker (node);

  if (tracker != nullptr && tracker->tracks_demand
      && is_limited_by (node, limits_extent))
    return true;
  if (tracker != nullptr && tracker->tracks_encoding)
    {
      Savers savers = find_savers (node);

      return tracker->is_linear_by_default
                 ? savers.perceptual || savers.has_buffer_sink
                 : savers.linear != nullptr;
    }
  return false;
}

static bool
has_several_savers (GeglNode *node)
{
  g_autoptr (GPtrArray) nodes = list_downstream_nodes (node, nullptr);
  int count = 0;

  for (guint n = 0; n < nodes->len; n++)
    count += is_saver (nodes->pdata[n]);
  return count > 1 && depends_on_consumers (node);
}

/* Returns the nodes upstream of last that satisfy predicate. */
static GPtrArray *
select_upstream_nodes (GeglNode *last, bool (*predicate) (GeglNode *))
{
  GPtrArray *nodes = sharpe_list_upstream_nodes (last);

  for (guint n = nodes->len; n-- > 0;)
    if (!predicate (nodes->pdata[n]))
      g_ptr_array_remove_index_fast (nodes, n);
  return nodes;
}

static void
invalidate_nodes (const GPtrArray *nodes)
{
  for (guint n = 0; n < nodes->len; n++)
    invalidate_output (nodes->pdata[n]);
  for (guint n = 0; n < nodes->len; n++)
    invalidate_preparation (nodes->pdata[n]);
}

void
sharpe_set_saver_running (GeglNode *saver, bool is_running)
{
  running_saver = nullptr;

  g_autoptr (GPtrArray) nodes
      = select_upstream_nodes (saver, has_several_savers);

  running_saver = is_running ? saver : nullptr;
  invalidate_nodes (nodes);
}

/* The properties of savers and of our filters affect neither an extent nor an
 * encoding upstream, so changing one keeps the caches there. */
static bool
is_changing_harmlessly (GeglNode *node)
{
  return (is_saver (node) || is_map_filter (node))
         && sharpe_is_setting_property (gegl_node_get_gegl_operation (node));
}

/* Returns whether an invalidation that reaches node ends there, and may concern
 * what is upstream. */
static bool
is_relevant_leaf (GeglNode *node)
{
  if (!is_saver (node) && g_atomic_int_get (&demand_tracker_count) == 0)
    return false;
  return gegl_node_get_gegl_operation (node) != nullptr && !is_container (node)
         && (!gegl_node_has_pad (node, "output")
             || gegl_node_get_consumers (node, "output", nullptr, nullptr)
                    == 0);
}

/* Returns the nodes to invalidate after an invalidation has reached node. */
static GPtrArray *
find_stale_nodes (GeglNode *node)
{
  Tracker *tracker = find_tracker (node);
  GPtrArray *stale = nullptr;

  if (is_relevant_leaf (node))
    {
      g_autoptr (GPtrArray) changing
          = select_upstream_nodes (node, is_changing_harmlessly);

      if (changing->len == 0)
        stale = select_upstream_nodes (node, depends_on_consumers);
    }

  /* GEGL invalidates only the pixels that entered or left the input. */
  if (tracker != nullptr && tracker->tracks_input)
    {
      GeglRectangle extent = get_input_extent (node);

      if (!gegl_rectangle_equal (&extent, &tracker->input_extent))
        {
          tracker->tracks_input = false;
          stale = stale ?: g_ptr_array_new ();
          g_ptr_array_add (stale, node);
        }
    }
  return stale;
}

/* gegl:load chooses a loader by the first bytes of a file whose extension the
 * MIME database lacks. So it takes a height map that starts with the samples 0
 * and 1 for an icon. node is the loader that it has chosen. */
static void
correct_loader (GeglNode *node)
{
  GeglNode *wrapper = sharpe_get_load_wrapper (node);
  g_autofree char *path = nullptr;

  if (wrapper == nullptr || !sharpe_is_file_loader (node))
    return;

  gegl_node_get (wrapper, "path", &path, nullptr);
  if (path != nullptr && sharpe_has_extension (path, "r16|r32|hgt"))
    gegl_node_set (node, "operation", "sharpe:height-load", nullptr);
}

/* GEGL signals a link or an unlink only on the consumer and beyond, and an
 * unlink before it happens. So any invalidation counts as a possible one. */
static void
handle_invalidation (GeglNode *node)
{
  Tracker *tracker = find_tracker (node);

  g_object_set_qdata (G_OBJECT (node), mask_bounds_quark, nullptr);
  if (tracker != nullptr)
    tracker->has_demand = false;
  correct_loader (node);
  if (is_invalidating || is_querying)
    return;

  /* The signal does not recurse: if it is emitted on node from this handler,
   * GLib calls the handler again afterwards. */
  if (has_flag (node, FLAG_EXPECTS_RESTART))
    {
      set_flag (node, FLAG_EXPECTS_RESTART, false);
      return;
    }

  g_autoptr (GPtrArray) stale = find_stale_nodes (node);

  if (stale != nullptr && stale->len > 0)
    {
      invalidate_nodes (stale);
      set_flag (node, FLAG_EXPECTS_RESTART, true);
    }
  if (is_saver (node) && is_gegl_command () && !is_container (node))
    complete_command_graph (node);
}

/* A node is unlinked when it is finalized, and has no handlers by then. */
static void
handle_disposal (gpointer, GObject *object)
{
  GeglNode *node = GEGL_NODE (object);
  g_autoptr (GPtrArray) stale
      = !is_querying && is_relevant_leaf (node)
            ? select_upstream_nodes (node, depends_on_consumers)
            : g_ptr_array_new ();

  set_flag (node, FLAG_DISPOSED, true);
  invalidate_nodes (stale);
  if (has_flag (node, FLAG_COMMAND_OUTPUT))
    free_command_caches (node);
}

static void (*construct_node) (GObject *node);

static void
construct_watched_node (GObject *node)
{
  construct_node (node);
  g_signal_connect_after (node, "invalidated", G_CALLBACK (handle_invalidation),
                          nullptr);
  g_object_weak_ref (node, handle_disposal, nullptr);
}

/* "invalidated" allows no emission hook, and nothing announces a new node. So
 * the only way to see a saver being linked is to chain GeglNode's constructed.
 * The module is resident, which keeps the function valid. */
void
sharpe_watch_nodes (void)
{
  if (construct_node != nullptr)
    return;

  GObjectClass *node_class = g_type_class_ref (GEGL_TYPE_NODE);

  tracker_quark = g_quark_from_string ("sharpe-tracker");
  flags_quark = g_quark_from_string ("sharpe-flags");
  mask_bounds_quark = g_quark_from_string ("sharpe-mask-bounds");
  construct_node = node_class->constructed;
  node_class->constructed = construct_watched_node;
}
