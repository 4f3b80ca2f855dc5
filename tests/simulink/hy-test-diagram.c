#include "hy-test-diagram.h"

#include "hy-test-solve.h"
#include "model/hy-typed.h"

#include <zip.h>

typedef struct {
  HyFormat format;
  GStrv lines;
  guint next;
  GString *model, *solver, *defaults, *charts;
  GPtrArray *parts;
} Writer;

char *hy_test_replace(const char *text, const char *old, const char *new) {
  GString *result = g_string_new(text);
  g_assert_cmpuint(g_string_replace(result, old, new, 1), ==, 1);
  return g_string_free(result, FALSE);
}

static gboolean is_xml(const Writer *writer) {
  return writer->format != HY_FORMAT_MDL;
}

static gboolean has_parts(const Writer *writer) {
  return writer->format >= HY_FORMAT_SLX_PARTS;
}

static void put(const Writer *writer, GString *out, const char *key, const char *value) {
  g_autofree char *escaped = is_xml(writer) ? g_markup_escape_text(value, -1) : g_strdup(value);
  g_autoptr(GString) text = g_string_new(escaped);
  g_string_replace(text, "¶", is_xml(writer) ? "\n" : "\\n\"\n\"", 0);
  if (is_xml(writer))
    g_string_append_printf(out, "<P Name=\"%s\">%s</P>\n", key, text->str);
  else
    g_string_append_printf(out, "%s\t\"%s\"\n", key, text->str);
}

static void open_tag(const Writer *writer, GString *out, const char *name) {
  g_string_append_printf(out, is_xml(writer) ? "<%s>\n" : "%s {\n", name);
}

static void close_tag(const Writer *writer, GString *out, const char *name) {
  g_string_append_printf(out, is_xml(writer) ? "</%s>\n" : "}%.0s\n", name);
}

static void open_block(const Writer *writer, GString *out, const char *type, const char *name) {
  g_string_append_printf(out,
                         is_xml(writer) ? "<Block BlockType=\"%s\" Name=\"%s\" SID=\"id %s\">\n"
                                        : "Block {\nBlockType %s\nName \"%s\"%.0s\n",
                         type, name, name);
}

static void add_part(Writer *writer, const char *folder, const char *name, const char *text) {
  g_ptr_array_add(writer->parts, g_strconcat("simulink/", folder, name, ".xml", NULL));
  g_ptr_array_add(writer->parts, g_strconcat("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n", text, NULL));
}

static void put_mask(const Writer *writer, GString *out, const char *mask) {
  g_auto(GStrv) fields = g_strsplit(mask, "|", -1);
  g_autoptr(GString) names = g_string_new(NULL), values = g_string_new(NULL), xml = g_string_new(NULL);
  for (guint i = 0; fields[i] != NULL; i++) {
    g_auto(GStrv) pair = g_strsplit(fields[i], "=", 2);
    g_string_append_printf(names, "%s=@%u;", pair[0], i + 1);
    g_string_append_printf(values, "%s%s", i > 0 ? "|" : "", pair[1]);
    g_string_append_printf(xml,
                           "<MaskParameter Name=\"%s\" Type=\"edit\"><Value>%s</Value></MaskParameter>\n",
                           pair[0], pair[1]);
  }
  if (has_parts(writer)) {
    g_string_append_printf(out, "<Mask>%s</Mask>\n", xml->str);
    return;
  }
  put(writer, out, "MaskVariables", names->str);
  put(writer, out, "MaskValueString", values->str);
}

static void put_chart(Writer *writer, const char *path, const char *code, const char *data) {
  g_autoptr(GString) out = g_string_new(NULL);
  open_tag(writer, out, "chart");
  put(writer, out, "name", path);
  put(writer, out, "type", "EML_CHART");
  g_string_append(out, is_xml(writer) ? "<Children>\n" : "}\n");
  open_tag(writer, out, "state");
  open_tag(writer, out, "eml");
  put(writer, out, "script", code);
  close_tag(writer, out, "eml");
  close_tag(writer, out, "state");
  g_auto(GStrv) names = g_strsplit(data, " ", -1);
  for (guint i = 0; names[i] != NULL; i++) {
    open_tag(writer, out, "data");
    put(writer, out, "name", names[i]);
    put(writer, out, "scope", g_str_equal(names[i], "store") ? "DATA_STORE_MEMORY_DATA" : "PARAMETER_DATA");
    close_tag(writer, out, "data");
  }
  g_string_append(out, is_xml(writer) ? "</Children></chart>\n" : "");
  g_autofree char *name = g_strdup_printf("chart_%u", writer->next);
  if (has_parts(writer))
    add_part(writer, "stateflow/", name, out->str);
  else
    g_string_append(writer->charts, out->str);
}

static void put_lines(const Writer *writer, GString *out, const char *name, const char *inputs) {
  g_auto(GStrv) sources = g_strsplit(inputs, ",", -1);
  for (guint i = 0; sources[i] != NULL; i++) {
    g_auto(GStrv) end = g_strsplit(sources[i], ":", 2);
    const char *port = end[1] != NULL ? end[1] : "1";
    if (g_str_equal(end[0], "-"))
      continue;
    if (is_xml(writer))
      g_string_append_printf(
          out,
          "<Line><P Name=\"Src\">id %s#%s%s</P><Branch><P Name=\"Dst\">id %s#in:%u</P></Branch></Line>\n",
          end[0], g_str_equal(port, "state") ? "" : "out:", port, name, i + 1);
    else
      g_string_append_printf(out, "Line {\nSrcBlock \"%s\"\nSrcPort %s\nDstBlock \"%s\"\nDstPort %u\n}\n",
                             end[0], port, name, i + 1);
  }
}

static void put_parameters(Writer *writer, GString *out, GStrv fields, const char *path) {
  const char *code = NULL, *data = "";
  for (guint i = MIN(3, g_strv_length(fields)); fields[i] != NULL; i++) {
    char *value = strchr(fields[i], '=');
    *value++ = '\0';
    if (g_str_equal(fields[i], "Mask"))
      put_mask(writer, out, value);
    else if (g_str_equal(fields[i], "Code"))
      code = value;
    else if (g_str_equal(fields[i], "Data"))
      data = value;
    else
      put(writer, out, fields[i], value);
  }
  if (code != NULL)
    put_chart(writer, path, code, data);
}

static void put_system(Writer *writer, GString *out, const char *prefix) {
  g_autoptr(GString) system = g_string_new(NULL);
  g_autofree char *part = g_strdup_printf("system_%u", writer->next);
  open_tag(writer, system, "System");
  for (const char *line; (line = writer->lines[writer->next]) != NULL && *line != '\0';) {
    writer->next++;
    if (*line == '}')
      break;
    g_auto(GStrv) fields = g_strsplit(line, "#", -1);
    for (guint i = 0; i < g_strv_length(fields); i++)
      g_strstrip(fields[i]);
    g_assert_cmpuint(g_strv_length(fields), >=, 2);
    const char *type = fields[0], *name = fields[1];
    g_autofree char *path = g_strconcat(prefix, name, NULL), *inner = g_strconcat(path, "/", NULL);
    if (g_str_equal(type, "Model") || g_str_equal(type, "Solver")) {
      put_parameters(writer, *type == 'M' ? writer->model : writer->solver, fields, path);
      continue;
    }
    gboolean is_default = g_str_equal(type, "Default");
    GString *target = is_default ? writer->defaults : system;
    open_block(writer, target, is_default ? name : g_str_equal(type, "Function") ? "SubSystem" : type, name);
    put_parameters(writer, target, fields, path);
    if (g_str_equal(type, "SubSystem"))
      put_system(writer, target, inner);
    close_tag(writer, target, "Block");
    put_lines(writer, target, name, fields[2] != NULL ? fields[2] : "");
  }
  close_tag(writer, system, "System");
  if (has_parts(writer)) {
    add_part(writer, "systems/", part, system->str);
    g_string_append_printf(out, "<System Ref=\"%s\"/>\n", part);
  } else {
    g_string_append(out, system->str);
  }
}

/* Each file has a set of settings that is not active, before the one that is. */
static void put_settings(Writer *writer, GString *out) {
  const char *solver = writer->solver->str;
  if (has_parts(writer)) {
    g_autofree char *active = g_strdup_printf("<ConfigSet><Object>%s</Object></ConfigSet>", solver);
    add_part(writer, "", "configSet0", "<ConfigSet><Object><P Name=\"StopTime\">0</P></Object></ConfigSet>");
    add_part(writer, "", "configSet1", active);
    add_part(writer, "", "configSetInfo",
             "<ConfigSetInfo><ConfigSet PartName=\"/simulink/configSet0.xml\"/>"
             "<ConfigSet PartName=\"/simulink/configSet1.xml\" Active=\"true\"/></ConfigSetInfo>");
  } else if (is_xml(writer)) {
    g_string_append_printf(
        out,
        "<Object ObjectID=\"1\" ClassName=\"Simulink.ConfigSet\"><P Name=\"StopTime\">0</P></Object>\n"
        "<Object ObjectID=\"2\" ClassName=\"Simulink.ConfigSet\"><Object>%s</Object></Object>\n"
        "<Object PropName=\"ActiveConfigurationSet\" ObjectID=\"2\" ClassName=\"Simulink.ConfigSet\"/>\n",
        solver);
  } else {
    g_string_append_printf(out,
                           "Simulink.ConfigSet {\n$ObjectID 1\nStopTime \"0\"\n}\n"
                           "Simulink.ConfigSet {\n$ObjectID 2\nSimulink.SolverCC {\n%s}\n}\n"
                           "Simulink.ConfigSet {\n$PropName \"ActiveConfigurationSet\"\n$ObjectID 2\n}\n",
                           solver);
  }
}

/* For HY_FORMAT_MDL the last text is the whole file. */
static GPtrArray *write_parts(const char *description, HyFormat format) {
  g_auto(GStrv) lines = g_strsplit(description, "\n", -1);
  g_autoptr(GString) model = g_string_new(NULL), solver = g_string_new(NULL), defaults = g_string_new(NULL);
  g_autoptr(GString) charts = g_string_new(NULL), system = g_string_new(NULL), out = g_string_new(NULL);
  Writer writer = {format, lines, 0, model, solver, defaults, charts, g_ptr_array_new_with_free_func(g_free)};
  put_system(&writer, system, "");
  put_settings(&writer, model);
  g_string_append_printf(out,
                         is_xml(&writer)
                             ? "<ModelInformation><Model>\n%s<BlockParameterDefaults>\n%s"
                               "</BlockParameterDefaults>\n%s</Model>\n<Stateflow>\n%s</Stateflow>"
                               "</ModelInformation>\n"
                             : "Model {\n%sBlockParameterDefaults {\n%s}\n%s}\n# Charts\nStateflow {\n%s}\n",
                         model->str, defaults->str, system->str, charts->str);
  if (is_xml(&writer))
    add_part(&writer, "", "blockdiagram", out->str);
  else
    g_ptr_array_add(writer.parts, g_strdup(out->str));
  return writer.parts;
}

char *hy_test_diagram_text(const char *description, HyFormat format) {
  g_autoptr(GPtrArray) parts = write_parts(description, format);
  if (format == HY_FORMAT_MDL)
    return g_strdup(parts->pdata[0]);
  GString *text = g_string_new("Model {\n  Version 10.4\n}\n__MWOPC_PACKAGE_BEGIN__ R2021b\n");
  for (guint i = 0; i < parts->len; i += 2)
    g_string_append_printf(text, "__MWOPC_PART_BEGIN__ /%s\n%s\n", (char *)parts->pdata[i],
                           (char *)parts->pdata[i + 1]);
  return g_string_free(g_string_append(text, "__MWOPC_PACKAGE_END__\n"), FALSE);
}

void hy_test_write_archive(const char *path, const GPtrArray *parts) {
  zipFile archive = zipOpen64(path, APPEND_STATUS_CREATE);
  for (guint i = 0; i < parts->len; i += 2) {
    g_assert_cmpint(
        zipOpenNewFileInZip(archive, parts->pdata[i], NULL, NULL, 0, NULL, 0, NULL, Z_DEFLATED, 1), ==,
        ZIP_OK);
    g_assert_cmpint(zipWriteInFileInZip(archive, parts->pdata[i + 1], strlen(parts->pdata[i + 1])), ==,
                    ZIP_OK);
    zipCloseFileInZip(archive);
  }
  g_assert_cmpint(zipClose(archive, NULL), ==, ZIP_OK);
}

const char *hy_test_write_diagram(HyScratch *scratch, const char *description, HyFormat format) {
  if (format == HY_FORMAT_MDL || format == HY_FORMAT_MDL_PARTS) {
    g_autofree char *text = hy_test_diagram_text(description, format);
    return hy_scratch_write(scratch, "model.mdl", text);
  }
  g_autoptr(GPtrArray) parts = write_parts(description, format);
  const char *path = hy_scratch_path(scratch, "model.slx");
  hy_test_write_archive(path, parts);
  return path;
}

HyArc *hy_test_solve(const HyModel *model, const char *assignment) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  if (assignment != NULL)
    hy_typed_assignment(model, settings, assignment, &error);
  g_assert_no_error(error);
  return hy_test_solve_settings(settings);
}

HyModel *hy_test_open_diagram(const char *description, const char *script) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "init.m", script);
  return hy_test_open(hy_test_write_diagram(scratch, description, HY_FORMAT_MDL), NULL);
}

HyArc *hy_test_solve_diagram(const char *description, const char *script) {
  g_autoptr(HyModel) model = hy_test_open_diagram(description, script);
  return hy_test_solve(model, NULL);
}

char *hy_test_diagram_refusal(const char *description, const char *script) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "init.m", script);
  return hy_test_refusal(hy_test_write_diagram(scratch, description, HY_FORMAT_MDL), NULL, NULL);
}

double hy_test_jump_time(const HyArc *arc, gsize jump) {
  g_assert_cmpuint(jump, <, arc->n_jumps);
  return arc->rows[arc->jump_rows[jump] * arc->stride + HY_ARC_T];
}

double hy_test_last(const HyArc *arc, guint column) {
  g_assert_cmpuint(column, <, arc->n_states);
  return hy_arc_columns(arc, arc->n_rows - 1)[column];
}
