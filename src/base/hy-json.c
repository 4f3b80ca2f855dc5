#include "base/hy-json.h"

#include <math.h>

void hy_json_string(HyOutput *output, const char *text) {
  if (!text) {
    hy_output_print(output, "null");
    return;
  }
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  hy_output_print(output, "\"");
  for (const char *at = valid; *at; at++) {
    char escaped[8] = {*at};
    if (*at == '"' || *at == '\\')
      g_snprintf(escaped, sizeof escaped, "\\%c", *at);
    else if ((guchar)*at < ' ')
      g_snprintf(escaped, sizeof escaped, "\\u%04x", *at);
    hy_output_print(output, escaped);
  }
  hy_output_print(output, "\"");
}

void hy_json_number(HyOutput *output, double value) {
  if (isfinite(value))
    hy_output_print_number(output, value);
  else
    hy_json_string(output, isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
}

void hy_json_string_after(HyOutput *output, const char *lead, const char *text) {
  hy_output_print(output, lead);
  hy_json_string(output, text);
}

void hy_json_number_after(HyOutput *output, const char *lead, double value) {
  hy_output_print(output, lead);
  hy_json_number(output, value);
}

void hy_json_list_after(HyOutput *output, const char *lead, HyJsonElement write, const void *list,
                        gsize count) {
  hy_output_print(output, lead);
  hy_output_print(output, "[");
  for (gsize i = 0; i < count && hy_output_print(output, i > 0 ? ", " : ""); i++)
    write(output, list, i);
  hy_output_print(output, "]");
}
