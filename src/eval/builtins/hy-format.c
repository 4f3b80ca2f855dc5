/* Numbers as text: sprintf and num2str. They are the same in every locale. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"
#include "eval/builtins/hy-characters.h"

#define MAX_FIELD 400

typedef struct {
  gboolean is_left, has_zeros, has_plus, has_space;
  int width, precision; /* -1 for no precision */
  char conversion;
} Field;

/* The elements of the arguments, one after another. */
typedef struct {
  GPtrArray *values;
  guint which;
  gsize element;
} Feed;

static int read_count(const char **format) {
  int count = 0;
  for (; g_ascii_isdigit(**format); (*format)++)
    count = MIN(count * 10 + **format - '0', MAX_FIELD);
  return count;
}

/* Moves past the field whose % it has just passed. */
static gboolean read_field(const char **format, Field *field) {
  *field = (Field){.precision = -1};
  for (; **format && strchr("-0+ ", **format); (*format)++) {
    field->is_left |= **format == '-';
    field->has_zeros |= **format == '0';
    field->has_plus |= **format == '+';
    field->has_space |= **format == ' ';
  }
  field->width = read_count(format);
  if (**format == '.') {
    (*format)++;
    field->precision = read_count(format);
  }
  field->conversion = **format;
  return field->conversion && strchr("diufeEgGsc", *(*format)++);
}

static void append_padded(GString *text, const Field *field, const char *sign, const char *body,
                          gboolean is_digits) {
  int missing = MAX(field->width - (int)strlen(sign) - (int)g_utf8_strlen(body, -1), 0);
  gboolean has_zeros = field->has_zeros && is_digits && !field->is_left;
  g_string_append_printf(text, "%*s%s", field->is_left || has_zeros ? 0 : missing, "", sign);
  for (int i = 0; has_zeros && i < missing; i++)
    g_string_append_c(text, '0');
  g_string_append_printf(text, "%s%*s", body, field->is_left ? missing : 0, "");
}

static void append_number(GString *text, const Field *field, double number) {
  char conversion = field->conversion, format[16], body[3 * MAX_FIELD];
  int precision = field->precision < 0 ? 6 : field->precision;
  if (strchr("sc", conversion) && number == floor(number) && number > 0 && number <= 0x10FFFF &&
      g_unichar_validate((gunichar)number)) {
    body[g_unichar_to_utf8((gunichar)number, body)] = '\0';
    append_padded(text, field, "", body, FALSE);
    return;
  }
  if (strchr("diusc", conversion)) {
    conversion = number == floor(number) ? 'f' : 'e';
    precision = number == floor(number) ? 0 : precision;
  }
  /* For a whole number, the precision is the least count of digits. */
  if (conversion == 'f' && field->conversion != 'f' && field->precision > 0)
    g_snprintf(format, sizeof format, "%%0%d.0f", field->precision);
  else
    g_snprintf(format, sizeof format, "%%.%d%c", precision, conversion);
  const char *sign = number < 0 ? "-" : field->has_plus ? "+" : field->has_space ? " " : "";
  const char *digits = isnan(number)   ? "NaN"
                       : isinf(number) ? "Inf"
                                       : g_ascii_formatd(body, sizeof body, format, fabs(number));
  append_padded(text, field, sign, digits, isfinite(number));
}

static void append_next(GString *text, const Field *field, Feed *feed) {
  const HyValue *value = feed->values->pdata[feed->which];
  gboolean is_whole_text = hy_value_is_text(value) && feed->element == 0 &&
                           (field->conversion == 's' || value->type == HY_TYPE_STRING);
  if (is_whole_text || hy_value_count(value) == 0) {
    g_autofree char *whole = is_whole_text ? hy_value_text(value) : NULL;
    if (whole && field->precision >= 0 && g_utf8_strlen(whole, -1) > field->precision)
      *g_utf8_offset_to_pointer(whole, field->precision) = '\0';
    append_padded(text, field, "", whole ? whole : "", FALSE);
    feed->which++;
    return;
  }
  append_number(text, field, value->elements[feed->element++].number);
  if (feed->element == hy_value_count(value)) {
    feed->which++;
    feed->element = 0;
  }
}

/* One pass through the format, which stops at the first field that has nothing left to show. */
static gboolean format_once(HyEvaluator *ev, GString *text, const char *format, Feed *feed,
                            gboolean *has_fields) {
  static const char escapes[] = "a\ab\bf\fn\nr\rt\tv\v\\\\";
  while (*format) {
    char c = *format++;
    const char *escape =
        c == '\\' && *format && strchr("abfnrtv\\", *format) ? strchr(escapes, *format++) : NULL;
    if (c != '%' || *format == '%') {
      g_string_append_c(text, escape ? escape[1] : c);
      format += c == '%';
      continue;
    }
    Field field;
    if (!read_field(&format, &field))
      return hy_eval_unsupported(
          ev, _("this format is not supported; its fields may be d, i, u, f, e, g, s and c"));
    *has_fields = TRUE;
    if (feed->which < feed->values->len)
      append_next(text, &field, feed);
    else if (feed->values->len > 0)
      break;
  }
  return TRUE;
}

static HyValue *format_values(HyEvaluator *ev, const char *format, HyValue *const *values, guint count) {
  g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  for (guint i = 0; i < count; i++) {
    /* Several rows of text are read column by column, as one. */
    g_autoptr(HyValue) row = hy_value_is_text(values[i]) && values[i]->rows > 1
                                 ? hy_reshape(ev, values[i], 1, hy_value_count(values[i]), 1)
                                 : hy_value_ref(values[i]);
    HyValue *value = row ? hy_eval_known(ev, row, _("text")) : NULL;
    if (!value)
      return NULL;
    g_ptr_array_add(known, value);
  }
  g_autoptr(GString) text = g_string_new("");
  Feed feed = {known};
  gboolean has_fields = FALSE;
  do {
    gsize before = text->len;
    if (!format_once(ev, text, format, &feed, &has_fields) ||
        !hy_eval_spend(ev, 8.0 * (text->len - before + 1)))
      return NULL;
  } while (has_fields && feed.which < known->len);
  return hy_value_new_text(ev, text->str);
}

/* Four digits after the point, for a number of 1 or more. */
static HyValue *short_text(HyEvaluator *ev, const HyValue *a, gssize digits) {
  double number;
  if (!hy_eval_number(ev, a->elements[0], _("text"), &number))
    return NULL;
  g_autoptr(GString) text = g_string_new("");
  Field field = {.precision = MIN(digits, MAX_FIELD), .conversion = 'g'};
  if (digits == 0 && number == floor(number))
    field.precision = 16;
  else if (digits == 0)
    field.precision = isnan(number) ? 5 : CLAMP((int)floor(log10(fabs(number))) + 5, 5, 16);
  append_number(text, &field, number);
  return hy_value_new_text(ev, text->str);
}

HyValue *hy_as_characters(HyEvaluator *ev, const HyValue *a) {
  if (hy_value_is_text(a) || hy_value_count(a) == 0)
    return hy_converted(ev, a, HY_TYPE_CHAR);
  if (hy_value_is_scalar(a))
    return short_text(ev, a, 0);
  hy_eval_unsupported(ev, _("writing a whole matrix as text is not supported; use sprintf"));
  return NULL;
}

static gboolean run_sprintf(HyCall *call) {
  g_autofree char *format = hy_text_argument(call, 0);
  HyValue *text = format ? format_values(call->ev, format, call->arguments + 1, call->n_arguments - 1) : NULL;
  return hy_give(call, hy_with_type(text, call->arguments[0]->type));
}

static gboolean run_num2str(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  if (call->n_arguments == 1 || hy_value_is_text(a))
    return hy_give(call, hy_as_characters(ev, a));
  if (!hy_value_is_text(call->arguments[1])) {
    gssize digits = 0;
    if (!hy_value_is_scalar(a))
      return hy_refuse_form(call);
    return hy_whole_argument(call, 1, _("a count"), &digits) &&
           hy_give(call, short_text(ev, a, MAX(digits, 1)));
  }
  if (a->rows != 1)
    return hy_refuse_form(call);
  g_autofree char *format = hy_text_argument(call, 1);
  g_autoptr(HyValue) padded = format ? format_values(ev, format, call->arguments, 1) : NULL;
  g_autofree char *text = padded ? hy_value_text(padded) : NULL;
  return text && hy_give(call, hy_value_new_text(ev, g_strstrip(text)));
}

static gboolean run_int2str(HyCall *call) {
  g_autoptr(HyValue) rounded = hy_map_op(call->ev, HY_OP_ROUND, call->arguments[0]);
  return rounded && hy_give(call, hy_as_characters(call->ev, rounded));
}

const HyBuiltin hy_format_builtins[] = {
    {"sprintf", run_sprintf, 1, HY_ANY_NUMBER, 1, 0, 0, "format, …", N_("Values written into a text")},
    {"num2str", run_num2str, 1, 2, 1, 0, 0, "x, digits", N_("As text")},
    {"int2str", run_int2str, 1, 1, 1, 0, 0, "x", "num2str(round(x))"},
    {NULL},
};
