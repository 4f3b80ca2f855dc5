/* From the elements of a file to blocks and the lines between them. */
#include "simulink/hy-wiring-private.h"

/* A trigger or the like, whose block is refused in any case. */
#define NAMED_PORT G_MAXUINT
#define MAX_PATH_BYTES 1000u
#define MAX_SUBSYSTEM_DEPTH 50u
/* Each default is looked at once for each block. */
#define MAX_DEFAULT_BYTES 1000u

typedef struct {
  HySlDiagram *diagram;
  GHashTable *unused_parts; /* path → HyElement */
  GHashTable *defaults;     /* BlockType → HyElement */
  GHashTable *charts;       /* a block's path, as the file writes it → HyElement */
  GHashTable *gotos;        /* see tag_key() */
  HyDiagnostic **problem;
} Wiring;

char *hy_sl_one_line(const char *text) {
  GString *line = g_string_new(NULL);
  for (; *text != '\0' && line->len <= MAX_PATH_BYTES; text = g_utf8_next_char(text))
    g_string_append_unichar(line, g_unichar_iscntrl(g_utf8_get_char(text)) ? ' ' : g_utf8_get_char(text));
  return g_string_free(*text != '\0' ? g_string_append(line, "…") : line, FALSE);
}

const char *hy_sl_parameter(const HySlBlock *block, const char *key, const char *fallback) {
  const char *own = hy_element_value(block->element, key, NULL);
  return own != NULL ? own
                     : hy_element_value(hy_element_child(block->element, "InstanceData"), key,
                                        hy_element_value(block->defaults, key, fallback));
}

gboolean hy_sl_is_link_to_hyeq(const HySlBlock *block) {
  g_autofree char *type = g_ascii_strdown(block->type, -1);
  return strstr(type, "hyeq") != NULL || strstr(type, "hybrid") != NULL;
}

HySlPort hy_sl_source(const HySlBlock *block, guint input) {
  const HySlPort *port = g_hash_table_lookup(block->sources, GUINT_TO_POINTER(input));
  return port != NULL ? *port : (HySlPort){0};
}

static guint read_port_number(const char *text) {
  if (g_str_equal(text, "state"))
    return HY_SL_STATE_PORT;
  guint64 number = g_ascii_strtoull(text, NULL, 10);
  return number == 0 ? NAMED_PORT : number > HY_SL_MAX_PORTS ? HY_SL_STATE_PORT + 1 : number - 1;
}

guint hy_sl_port_number(const HySlBlock *block) {
  return read_port_number(hy_sl_parameter(block, "Port", "1"));
}

gboolean hy_sl_follow(HySlPort *port) {
  const HySlBlock *block = port->block;
  if (block->is_commented) {
    gboolean passes = g_str_equal(hy_sl_parameter(block, "Commented", ""), "through");
    *port = passes ? hy_sl_source(block, port->number) : (HySlPort){0};
  } else if (hy_sl_is(block, "SubSystem")) {
    *port = (HySlPort){g_hash_table_lookup(block->outports, GUINT_TO_POINTER(port->number))};
  } else if (hy_sl_is(block, "Inport") && block->parent != NULL) {
    *port = hy_sl_source(block->parent, hy_sl_port_number(block));
  } else if (hy_sl_is(block, "Outport") || hy_sl_is(block, "Goto")) {
    *port = hy_sl_source(block, 0);
  } else if (block->origin != NULL) {
    *port = (HySlPort){block->origin};
  } else {
    return FALSE;
  }
  return TRUE;
}

void hy_sl_block_free(HySlBlock *block) {
  g_free((char *)block->type);
  g_free((char *)block->name);
  g_free((char *)block->path);
  hy_source_unref(block->place.source);
  g_hash_table_unref(block->sources);
  g_hash_table_unref(block->outports);
  g_free(block);
}

static gboolean fail_as_damaged(const Wiring *wiring, const HySlBlock *subsystem) {
  HySpan place = hy_sl_diagram_place(wiring->diagram);
  if (subsystem == NULL)
    return hy_fail(wiring->problem, place,
                   _("this file is damaged: its blocks and lines do not fit together"));
  return hy_fail(wiring->problem, place,
                 _("this file is damaged: the blocks and lines in “%s” do not fit together"),
                 subsystem->path);
}

/* The caller frees it. */
static char *tag_key(const HySlBlock *block, gboolean is_global) {
  return g_strdup_printf("%p %s", is_global ? NULL : (const void *)block->parent,
                         hy_sl_parameter(block, "GotoTag", "A"));
}

static char *read_type(const HySlBlock *block) {
  const char *type = hy_element_value(block->element, "BlockType", "");
  if (g_str_equal(type, "Reference"))
    return hy_sl_one_line(hy_element_value(block->element, "SourceBlock", type));
  if (g_str_equal(hy_element_value(block->chart, "type", ""), "EML_CHART"))
    return g_strdup("MATLAB Function");
  gboolean is_chart = block->chart != NULL ||
                      !g_str_equal(hy_element_value(block->element, "SFBlockType", "NONE"), "NONE") ||
                      g_str_equal(hy_element_value(block->element, "MaskType", ""), "Stateflow");
  return hy_sl_one_line(is_chart ? "Stateflow" : type);
}

static guint count_inputs(const HyElement *element) {
  const char *ports = hy_element_value(element, "Ports", "");
  const char *count =
      hy_element_value(hy_element_child(element, "PortCounts"), "in", ports + (*ports == '['));
  return MIN(g_ascii_strtoull(count, NULL, 10), HY_SL_MAX_PORTS + 1);
}

static HySlBlock *add_block(Wiring *wiring, const HyElement *element, HySlBlock *parent, const char *key) {
  HySlBlock *block = g_new(HySlBlock, 1);
  *block = (HySlBlock){
      .index = wiring->diagram->blocks->len,
      .name = hy_sl_one_line(hy_element_value(element, "Name", "")),
      .file = hy_sl_diagram_place(wiring->diagram),
      .element = element,
      .defaults = g_hash_table_lookup(wiring->defaults, hy_element_value(element, "BlockType", "")),
      .chart = g_hash_table_lookup(wiring->charts, key),
      .parent = parent,
      .hybrid = parent != NULL ? parent->hybrid : NULL,
      .sources = g_hash_table_new_full(NULL, NULL, NULL, g_free),
      .outports = g_hash_table_new(NULL, NULL),
      .n_inputs = count_inputs(element),
  };
  g_ptr_array_add(wiring->diagram->blocks, block);
  block->type = read_type(block);
  block->path = parent != NULL ? g_strconcat(parent->path, "/", block->name, NULL) : g_strdup(block->name);
  g_autofree char *place = g_strconcat(hy_source_name(wiring->diagram->source), "/", block->path, NULL);
  block->place.source = hy_source_new(place, "", 0);
  block->is_commented = (parent != NULL && parent->is_commented) ||
                        !g_str_equal(hy_sl_parameter(block, "Commented", "off"), "off");
  if (parent != NULL && hy_sl_is(block, "Outport"))
    g_hash_table_insert(parent->outports, GUINT_TO_POINTER(hy_sl_port_number(block)), block);
  const char *visibility = hy_sl_parameter(block, "TagVisibility", "local");
  if (hy_sl_is(block, "Goto") && !block->is_commented)
    g_hash_table_insert(wiring->gotos, tag_key(block, g_str_equal(visibility, "global")), block);
  return block;
}

/* One end of a line: `Src` as "12#out:1", or `SrcBlock` and `SrcPort`. FALSE if it names a block that is not
 * there. */
static gboolean read_end(const HyElement *line, const char *end, GHashTable *by_name, GHashTable *by_id,
                         HySlPort *port) {
  g_autofree char *block_key = g_strconcat(end, "Block", NULL), *port_key = g_strconcat(end, "Port", NULL);
  const char *joined = hy_element_value(line, end, NULL), *name = hy_element_value(line, block_key, NULL);
  if (joined != NULL) {
    g_autofree char *id = g_strndup(joined, strcspn(joined, "#"));
    const char *number = joined + strlen(id) + (joined[strlen(id)] == '#');
    if (g_str_has_prefix(number, "in:") || g_str_has_prefix(number, "out:"))
      number = strchr(number, ':') + 1;
    *port = (HySlPort){g_hash_table_lookup(by_id, id), read_port_number(number)};
  } else if (name != NULL) {
    *port = (HySlPort){g_hash_table_lookup(by_name, name),
                       read_port_number(hy_element_value(line, port_key, ""))};
  }
  return port->block != NULL || (joined == NULL && name == NULL);
}

static gboolean connect_line(const HyElement *line, HySlPort source, GHashTable *by_name, GHashTable *by_id) {
  HySlPort target = {0};
  if (!read_end(line, "Src", by_name, by_id, &source) || !read_end(line, "Dst", by_name, by_id, &target))
    return FALSE;
  HySlBlock *block = (HySlBlock *)target.block;
  if (block != NULL && target.number != NAMED_PORT) {
    block->n_inputs = MAX(block->n_inputs, target.number + 1);
    if (!g_hash_table_insert(block->sources, GUINT_TO_POINTER(target.number),
                             g_memdup2(&source, sizeof source)))
      return FALSE;
  }
  for (guint i = 0; i < line->children->len; i++)
    if (g_str_equal(((const HyElement *)line->children->pdata[i])->name, "Branch") &&
        !connect_line(line->children->pdata[i], source, by_name, by_id))
      return FALSE;
  return TRUE;
}

/* The library's block is an Integrator beside a subsystem "Jump logic". */
static gboolean is_hybrid_block(const HyElement *system) {
  gboolean has_integrator = FALSE, has_logic = FALSE;
  for (guint i = 0; i < system->children->len; i++) {
    const HyElement *child = system->children->pdata[i];
    g_autofree char *name = hy_sl_one_line(hy_element_value(child, "Name", ""));
    has_integrator |= g_str_equal(hy_element_value(child, "BlockType", ""), "Integrator");
    has_logic |= g_str_equal(child->name, "Block") && g_ascii_strcasecmp(name, "Jump logic") == 0;
  }
  return has_integrator && has_logic;
}

/* A system that has a part of its own takes it, so that no part is read twice. */
static const HyElement *find_system(Wiring *wiring, const HyElement *owner) {
  const HyElement *system = hy_element_child(owner, "System");
  const char *reference = hy_element_value(system, "Ref", NULL);
  if (reference == NULL)
    return system;
  g_autofree char *path = g_strconcat("simulink/systems/", reference, ".xml", NULL);
  const HyElement *part = g_hash_table_lookup(wiring->unused_parts, path);
  g_hash_table_remove(wiring->unused_parts, path);
  return hy_element_child(part, "System");
}

/* A block's path as charts name it, with a slash in a name doubled. The caller frees it. */
static char *chart_key(const char *prefix, const HyElement *block) {
  g_autofree char *name = hy_sl_one_line(hy_element_value(block, "Name", ""));
  g_auto(GStrv) pieces = g_strsplit(name, "/", -1);
  g_autofree char *escaped = g_strjoinv("//", pieces);
  return g_strconcat(prefix, *prefix != '\0' ? "/" : "", escaped, NULL);
}

static gboolean read_system(Wiring *wiring, const HyElement *owner, HySlBlock *parent, const char *prefix,
                            guint depth) {
  HySpan place = hy_sl_diagram_place(wiring->diagram);
  const HyElement *system = find_system(wiring, owner);
  if (system == NULL)
    return fail_as_damaged(wiring, parent);
  if (depth > MAX_SUBSYSTEM_DEPTH)
    return hy_fail(wiring->problem, place, _("subsystems nest too deeply: the limit is %u levels"),
                   MAX_SUBSYSTEM_DEPTH);
  if (parent != NULL && parent->hybrid == NULL && is_hybrid_block(system))
    parent->hybrid = parent;
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < system->children->len; i++) {
    const HyElement *element = system->children->pdata[i];
    if (!g_str_equal(element->name, "Block"))
      continue;
    if (wiring->diagram->blocks->len == HY_SL_MAX_BLOCKS)
      return hy_fail(wiring->problem, place, _("this diagram has too many blocks: the limit is %u"),
                     HY_SL_MAX_BLOCKS);
    g_autofree char *key = chart_key(prefix, element);
    if (strlen(key) > MAX_PATH_BYTES)
      return hy_fail(wiring->problem, place, _("the path of a block is too long: the limit is %u bytes"),
                     MAX_PATH_BYTES);
    HySlBlock *block = add_block(wiring, element, parent, key);
    g_hash_table_insert(by_id, (gpointer)hy_element_value(element, "SID", ""), block);
    if (!g_hash_table_insert(by_name, (gpointer)hy_element_value(element, "Name", ""), block))
      return fail_as_damaged(wiring, parent);
    if (hy_sl_is(block, "SubSystem") && !read_system(wiring, element, block, key, depth + 1))
      return FALSE;
  }
  for (guint i = 0; i < system->children->len; i++)
    if (g_str_equal(((const HyElement *)system->children->pdata[i])->name, "Line") &&
        !connect_line(system->children->pdata[i], (HySlPort){0}, by_name, by_id))
      return fail_as_damaged(wiring, parent);
  return TRUE;
}

/* A .mdl file lists a chart's states and data after it, where XML has them within it. They are moved in. */
static void gather_charts(HyElement *stateflow) {
  HyElement *chart = NULL;
  gsize count = 0;
  g_autofree gpointer *children = g_ptr_array_steal(stateflow->children, &count);
  for (gsize i = 0; i < count; i++) {
    HyElement *child = children[i];
    if (g_str_equal(child->name, "chart"))
      chart = child;
    gboolean belongs =
        chart != NULL && (g_str_equal(child->name, "state") || g_str_equal(child->name, "data"));
    g_ptr_array_add(belongs ? chart->children : stateflow->children, child);
  }
}

static gboolean is_too_long(gpointer key, gpointer value, gpointer data) {
  return strlen(value) > MAX_DEFAULT_BYTES;
}

static gboolean index_file(Wiring *wiring) {
  const HyElement *root = wiring->diagram->file->root;
  for (guint i = 0; i < root->children->len; i++) {
    HyElement *part = root->children->pdata[i];
    g_hash_table_insert(wiring->unused_parts, (gpointer)part->name, part);
    if (g_str_equal(part->name, "Stateflow"))
      gather_charts(part);
  }
  g_autoptr(GPtrArray) charts = g_ptr_array_new(), lists = g_ptr_array_new();
  hy_element_collect(root, "chart", charts);
  for (guint i = 0; i < charts->len; i++)
    if (hy_element_value(charts->pdata[i], "name", NULL) != NULL)
      g_hash_table_insert(wiring->charts, hy_sl_one_line(hy_element_value(charts->pdata[i], "name", NULL)),
                          charts->pdata[i]);
  hy_element_collect(root, "BlockParameterDefaults", lists);
  const HyElement *defaults = lists->len > 0 ? lists->pdata[0] : NULL;
  for (guint i = 0; defaults != NULL && i < defaults->children->len; i++) {
    HyElement *block = defaults->children->pdata[i];
    if (block->values != NULL && g_hash_table_find(block->values, is_too_long, NULL) != NULL)
      return fail_as_damaged(wiring, NULL);
    g_hash_table_insert(wiring->defaults, (gpointer)hy_element_value(block, "BlockType", ""), block);
  }
  return TRUE;
}

gboolean hy_sl_read_blocks(HySlDiagram *diagram, HyDiagnostic **problem) {
  g_autoptr(GHashTable) parts = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) defaults = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) charts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) gotos = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Wiring wiring = {diagram, parts, defaults, charts, gotos, problem};
  if (!index_file(&wiring) || !read_system(&wiring, diagram->model, NULL, "", 0))
    return FALSE;
  for (guint i = 0; i < diagram->blocks->len; i++) {
    HySlBlock *block = diagram->blocks->pdata[i];
    for (gboolean is_global = FALSE; is_global <= TRUE && hy_sl_is(block, "From") && !block->origin;
         is_global++) {
      g_autofree char *key = tag_key(block, is_global);
      block->origin = g_hash_table_lookup(gotos, key);
    }
  }
  return TRUE;
}
