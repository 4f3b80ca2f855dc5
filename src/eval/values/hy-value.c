/* Making, copying, growing and freeing values, and counting their memory. */
#include "eval/calls/hy-callee.h"
#include "eval/values/hy-storage.h"

/* More fields than this are found by hashing. */
#define FEW_FIELDS 16

/* The bytes that an evaluator's values hold. The evaluator counts as one, so the ledger lasts as long as
 * either does. */
struct HyLedger {
  gssize bytes;
};

struct HyLedger *hy_ledger_new(void) {
  struct HyLedger *ledger = g_new(struct HyLedger, 1);
  ledger->bytes = 1;
  return ledger;
}

void hy_ledger_release(struct HyLedger *ledger, gsize bytes) {
  if ((gsize)g_atomic_pointer_add(&ledger->bytes, -(gssize)bytes) == bytes)
    g_free(ledger);
}

gsize hy_ledger_bytes(struct HyLedger *ledger) {
  return (gsize)g_atomic_pointer_get(&ledger->bytes);
}

/* A scalar is not charged by itself, but as the item of a cell or a struct that it may be. */
static gsize element_bytes(const HyValue *value) {
  return value->kind == HY_VALUE_MATRIX ? sizeof(HyScalar) : sizeof(HyValue);
}

static void charge(HyEvaluator *ev, HyValue *value, gsize bytes) {
  if (bytes == 0)
    return;
  if (value->charge == 0)
    value->ledger = ev->budget.ledger;
  value->charge += bytes;
  g_atomic_pointer_add(&value->ledger->bytes, (gssize)bytes);
}

HyValue *hy_value_new_bare(HyEvaluator *ev, HyValueKind kind) {
  HyValue *value = g_new(HyValue, 1);
  *value = (HyValue){.kind = kind, .rows = 1, .columns = 1, .pages = 1, .references = 1, .capacity = 1};
  value->fields = NULL;
  value->n_fields = 0;
  value->holds_spare_rows = FALSE;
  if (kind == HY_VALUE_MATRIX)
    value->elements = &value->only_element;
  return value;
}

HyValue *hy_value_ref(const HyValue *value) {
  HyValue *counted = (HyValue *)value;
  g_atomic_int_inc(&counted->references);
  return counted;
}

static gsize items_per_element(const HyValue *value) {
  return value->kind == HY_VALUE_STRUCT ? value->n_fields : 1;
}

void hy_value_unref(HyValue *value) {
  /* Nobody else can be counting a value that has one owner. */
  if (value == NULL || (!hy_value_is_unique(value) && !g_atomic_int_dec_and_test(&value->references)))
    return;
  switch (value->kind) {
  case HY_VALUE_MATRIX:
    if (value->elements != &value->only_element)
      g_free(value->elements);
    break;
  case HY_VALUE_CELL:
  case HY_VALUE_STRUCT:
    for (gsize i = 0; i < hy_value_count(value) * items_per_element(value); i++)
      hy_value_unref(value->items[i]);
    g_free(value->items);
    g_clear_pointer(&value->field_numbers, g_hash_table_unref);
    g_strfreev(value->fields);
    break;
  case HY_VALUE_FUNCTION:
    hy_closure_free(value->closure);
    break;
  case HY_VALUE_UNKNOWN:
    hy_reason_unref(value->reason);
    break;
  case HY_VALUE_EITHER:
    hy_value_unref(value->if_true);
    hy_value_unref(value->if_false);
    break;
  case HY_VALUE_OBJECT:
    break;
  }
  if (value->charge > 0)
    hy_ledger_release(value->ledger, value->charge);
  g_free(value);
}

HyValue *hy_value_new_scalar(HyEvaluator *ev, HyScalar a) {
  HyValue *value = hy_value_new_bare(ev, HY_VALUE_MATRIX);
  value->only_element = a;
  return value;
}

HyValue *hy_value_new_number(HyEvaluator *ev, double number) {
  return hy_value_new_scalar(ev, hy_number(number));
}

HyValue *hy_value_new_logical(HyEvaluator *ev, HyScalar zero_or_one) {
  HyValue *value = hy_value_new_scalar(ev, zero_or_one);
  value->type = HY_TYPE_LOGICAL;
  return value;
}

HyValue *hy_value_new_empty(HyEvaluator *ev) {
  HyValue *value = hy_value_new_bare(ev, HY_VALUE_MATRIX);
  value->rows = value->columns = 0;
  return value;
}

HyValue *hy_value_new_text(HyEvaluator *ev, const char *utf8) {
  g_autofree char *valid = g_utf8_make_valid(utf8, -1);
  gsize length = (gsize)g_utf8_strlen(valid, -1);
  HyValue *value = hy_value_new_bare(ev, HY_VALUE_MATRIX);
  value->type = HY_TYPE_CHAR;
  value->rows = length > 0;
  value->columns = length;
  if (length > 1) {
    value->elements = g_new(HyScalar, length);
    value->capacity = length;
    charge(ev, value, length * sizeof(HyScalar));
  }
  const char *next = valid;
  for (gsize i = 0; i < length; i++, next = g_utf8_next_char(next))
    value->elements[i] = hy_number(g_utf8_get_char(next));
  ev->budget.work += length * HY_WORK_OF_OPERATION;
  return value;
}

HyValue *hy_value_new_struct(HyEvaluator *ev) {
  return hy_value_new_bare(ev, HY_VALUE_STRUCT);
}

HyValue *hy_value_new_unknown(HyEvaluator *ev, const HyReason *reason) {
  HyValue *value = hy_value_new_bare(ev, HY_VALUE_UNKNOWN);
  value->reason = hy_reason_ref(reason);
  return value;
}

static gboolean check_size(HyEvaluator *ev, gsize rows, gsize columns, gsize pages, gsize width) {
  double count = (double)rows * (double)columns * (double)pages * (double)MAX(width, 1);
  if (count > HY_MAX_ELEMENTS || MAX(rows, MAX(columns, pages)) > HY_MAX_ELEMENTS)
    return hy_eval_unsupported(ev, _("this array is too large: the limit is %u elements"), HY_MAX_ELEMENTS);
  return TRUE;
}

static void fill_with_empties(HyEvaluator *ev, HyValue **items, gsize count) {
  g_autoptr(HyValue) empty = hy_value_new_empty(ev);
  for (gsize i = 0; i < count; i++)
    items[i] = hy_value_ref(empty);
  ev->budget.work += count * HY_WORK_OF_OPERATION;
}

/* Above `n_fields`, and a power of two, so that a struct that gains field after field is seldom moved. */
static gsize room_for_fields(gsize n_fields) {
  return (gsize)1 << g_bit_storage(n_fields);
}

static gsize room_for_items(gsize capacity, gsize width) {
  return capacity == 1 ? room_for_fields(width) : capacity * width + 1;
}

static void number_new_fields(HyValue *structure) {
  if (structure->n_fields <= FEW_FIELDS)
    return;
  if (structure->field_numbers == NULL)
    structure->field_numbers = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = g_hash_table_size(structure->field_numbers); i < structure->n_fields; i++)
    g_hash_table_insert(structure->field_numbers, structure->fields[i], GUINT_TO_POINTER(i + 1));
}

HyValue *hy_value_new_like(HyEvaluator *ev, const HyValue *model, gsize rows, gsize columns, gsize pages) {
  gsize width = items_per_element(model);
  if (!check_size(ev, rows, columns, pages, width))
    return NULL;
  gsize count = rows * columns * pages;
  HyValue *value = hy_value_new_bare(ev, model->kind);
  value->type = model->type;
  value->rows = rows;
  value->columns = columns;
  value->pages = pages;
  if (model->kind == HY_VALUE_MATRIX && count <= 1)
    return value;
  value->capacity = count;
  if (model->kind == HY_VALUE_MATRIX) {
    value->elements = g_new0(HyScalar, count);
  } else {
    if (model->fields != NULL)
      value->fields = g_renew(char *, g_strdupv(model->fields), room_for_fields(model->n_fields));
    value->n_fields = model->n_fields;
    number_new_fields(value);
    value->items = g_new(HyValue *, room_for_items(count, width));
    fill_with_empties(ev, value->items, count * width);
  }
  charge(ev, value, count * width * element_bytes(value));
  ev->budget.work += count;
  if (count > 1000 && !hy_check_limits(ev))
    g_clear_pointer(&value, hy_value_unref);
  return value;
}

HyValue *hy_value_new_array(HyEvaluator *ev, gsize rows, gsize columns, gsize pages) {
  return hy_value_new_like(ev, &(HyValue){.kind = HY_VALUE_MATRIX}, rows, columns, pages);
}

HyValue *hy_value_new_matrix(HyEvaluator *ev, gsize rows, gsize columns) {
  return hy_value_new_array(ev, rows, columns, 1);
}

HyValue *hy_value_new_cell(HyEvaluator *ev, gsize rows, gsize columns) {
  return hy_value_new_like(ev, &(HyValue){.kind = HY_VALUE_CELL, .fields = NULL}, rows, columns, 1);
}

HyValue *hy_value_new_struct_array(HyEvaluator *ev, gsize rows, gsize columns) {
  return hy_value_new_like(ev, &(HyValue){.kind = HY_VALUE_STRUCT, .fields = NULL}, rows, columns, 1);
}

HyValue *hy_value_from_numbers(HyEvaluator *ev, gsize rows, gsize columns, const double *by_column) {
  HyValue *value = hy_value_new_matrix(ev, rows, columns);
  for (gsize i = 0; value != NULL && i < rows * columns; i++)
    value->elements[i] = hy_number(by_column[i]);
  return value;
}

HyValue *hy_value_from_nodes(HyEvaluator *ev, gsize rows, gsize columns, const HyNode *by_column) {
  HyValue *value = hy_value_new_matrix(ev, rows, columns);
  for (gsize i = 0; value != NULL && i < rows * columns; i++)
    value->elements[i] = hy_from_node(ev, by_column[i]);
  return value;
}

void hy_value_hold(HyValue *container, const HyValue *item) {
  container->nesting = MAX(container->nesting, item->nesting + 1);
  if (hy_value_has_spare_rows(item))
    container->holds_spare_rows = TRUE;
}

void hy_value_set_item(HyValue *cell, gsize index, HyValue *item) {
  hy_value_hold(cell, item);
  hy_value_unref(cell->items[index]);
  cell->items[index] = item;
}

gboolean hy_value_is_state_space(const HyValue *value) {
  return value->kind == HY_VALUE_STRUCT && value->n_fields > 0 &&
         strcmp(value->fields[0], HY_STATE_SPACE_FIELD) == 0;
}

int hy_value_field_index(const HyValue *structure, const char *name) {
  gboolean ignores_case = hy_value_is_state_space(structure);
  for (guint i = 0; ignores_case && i < MIN(structure->n_fields, FEW_FIELDS); i++)
    if (g_ascii_strcasecmp(structure->fields[i], name) == 0)
      return (int)i;
  if (structure->n_fields > FEW_FIELDS)
    return GPOINTER_TO_INT(g_hash_table_lookup(structure->field_numbers, name)) - 1;
  for (guint i = 0; i < structure->n_fields; i++)
    if (strcmp(structure->fields[i], name) == 0)
      return (int)i;
  return -1;
}

static void add_field(HyEvaluator *ev, HyValue *structure, const char *name) {
  gsize count = hy_value_count(structure), width = structure->n_fields;
  if (width == 0 || room_for_items(count, width + 1) > room_for_items(structure->capacity, width))
    structure->items = g_renew(HyValue *, structure->items, room_for_items(count, width + 1));
  if (width == 0 || room_for_fields(width + 1) > room_for_fields(width))
    structure->fields = g_renew(char *, structure->fields, room_for_fields(width + 1));
  HyValue **items = structure->items;
  g_autoptr(HyValue) empty = hy_value_new_empty(ev);
  for (gsize i = count; i-- > 0;) {
    if (i > 0)
      memmove(items + i * (width + 1), items + i * width, width * sizeof(HyValue *));
    items[i * (width + 1) + width] = hy_value_ref(empty);
  }
  structure->capacity = count;
  structure->fields[width] = g_strdup(name);
  structure->fields[width + 1] = NULL;
  structure->n_fields++;
  number_new_fields(structure);
  charge(ev, structure, count * element_bytes(structure) + strlen(name));
  ev->budget.work += count > 1 ? count * (width + 1) : 1;
}

void hy_value_set_field(HyEvaluator *ev, HyValue *structure, gsize element, const char *name, HyValue *item) {
  int field = hy_value_field_index(structure, name);
  ev->budget.work += MIN(structure->n_fields, FEW_FIELDS);
  if (field < 0) {
    field = (int)structure->n_fields;
    add_field(ev, structure, name);
  }
  /* An empty array of structs has fields, but nowhere to keep an item. */
  if (element < hy_value_count(structure))
    hy_value_set_item(structure, element * structure->n_fields + field, item);
  else
    hy_value_unref(item);
}

HyValue *hy_value_field(const HyValue *structure, gsize element, const char *name) {
  int field = hy_value_field_index(structure, name);
  return field < 0 ? NULL : structure->items[element * structure->n_fields + field];
}

void hy_value_copy_element(HyEvaluator *ev, HyValue *to, gsize to_index, const HyValue *from,
                           gsize from_index) {
  if (from->kind == HY_VALUE_MATRIX)
    to->elements[to_index] = from->elements[from_index];
  else if (from->kind == HY_VALUE_CELL)
    hy_value_set_item(to, to_index, hy_value_ref(from->items[from_index]));
  else
    for (guint i = 0; i < from->n_fields; i++)
      hy_value_set_field(ev, to, to_index, from->fields[i],
                         hy_value_ref(from->items[from_index * from->n_fields + i]));
}

static void copy_run(HyEvaluator *ev, HyValue *to, gsize to_index, const HyValue *from, gsize from_index,
                     gsize count) {
  if (from->kind == HY_VALUE_MATRIX)
    memcpy(to->elements + to_index, from->elements + from_index, count * sizeof(HyScalar));
  else
    for (gsize i = 0; i < count; i++)
      hy_value_copy_element(ev, to, to_index + i, from, from_index + i);
}

void hy_value_paste(HyEvaluator *ev, HyValue *whole, const HyValue *part, guint axis, gsize offset) {
  gsize start[3] = {0};
  start[axis] = offset;
  gsize stride = hy_value_stride(whole);
  /* Whole columns lie one after another in both. */
  gsize width = part->rows == stride ? part->columns : 1, run = part->rows * width, from = 0;
  for (gsize page = 0; page < part->pages && run > 0; page++)
    for (gsize column = 0; column < part->columns; column += width, from += run)
      copy_run(ev, whole, start[0] + stride * (start[1] + column + whole->columns * (start[2] + page)), part,
               from, run);
}

HyValue *hy_value_copy(HyEvaluator *ev, const HyValue *value) {
  hy_value_pack(value);
  HyValue *copy = hy_value_new_like(ev, value, value->rows, value->columns, value->pages);
  if (copy == NULL)
    return NULL;
  if (value->kind == HY_VALUE_MATRIX)
    memcpy(copy->elements, value->elements, hy_value_count(value) * sizeof(HyScalar));
  else
    for (gsize i = 0; i < hy_value_count(value) * items_per_element(value); i++)
      hy_value_set_item(copy, i, hy_value_ref(value->items[i]));
  return copy;
}

gboolean hy_value_make_unique(HyEvaluator *ev, HyValue **place) {
  if (hy_value_is_unique(*place)) {
    (*place)->absence = HY_NODE_ZERO;
    if ((*place)->kind == HY_VALUE_MATRIX)
      (*place)->version = 0;
    return TRUE;
  }
  HyValue *copy = hy_value_copy(ev, *place);
  if (copy == NULL)
    return FALSE;
  hy_value_unref(*place);
  *place = copy;
  return TRUE;
}

gsize hy_value_version(const HyValue *matrix) {
  static gsize last_version;
  gsize *version = &((HyValue *)matrix)->version;
  if (g_atomic_pointer_get(version) == 0)
    g_atomic_pointer_compare_and_exchange(version, (gsize)0,
                                          (gsize)g_atomic_pointer_add(&last_version, 1) + 1);
  return (gsize)g_atomic_pointer_get(version);
}

void hy_value_reserve(HyEvaluator *ev, HyValue *value, gsize capacity) {
  if (capacity <= value->capacity)
    return;
  gsize width = items_per_element(value);
  if (value->kind != HY_VALUE_MATRIX) {
    value->items = g_renew(HyValue *, value->items, room_for_items(capacity, width));
  } else {
    gboolean is_inline = value->elements == &value->only_element;
    value->elements = g_renew(HyScalar, is_inline ? NULL : value->elements, capacity);
    if (is_inline)
      value->elements[0] = value->only_element;
  }
  charge(ev, value, (capacity - value->capacity) * width * element_bytes(value));
  value->capacity = capacity;
}

/* With room to spare, since arrays are often grown one element at a time. */
static void extend(HyEvaluator *ev, HyValue *value, gsize count) {
  gsize old_count = hy_value_count(value), width = items_per_element(value);
  if (count > value->capacity)
    hy_value_reserve(ev, value, MAX(count, old_count + old_count / 2));
  if (value->kind != HY_VALUE_MATRIX)
    fill_with_empties(ev, value->items + old_count * width, (count - old_count) * width);
  else
    memset(value->elements + old_count, 0, (count - old_count) * sizeof(HyScalar));
  ev->budget.work += count - old_count;
}

gboolean hy_value_grow(HyEvaluator *ev, HyValue **place, gsize rows, gsize columns, gsize pages) {
  HyValue *old = *place;
  if (!check_size(ev, rows, columns, pages, items_per_element(old)))
    return FALSE;
  gboolean columns_stay = rows == old->rows || (old->columns == 1 && old->pages == 1);
  gboolean pages_stay = old->pages == 1 || (rows == old->rows && columns == old->columns);
  if (hy_value_count(old) == 0 || (columns_stay && pages_stay)) {
    extend(ev, old, rows * columns * pages);
    old->rows = rows;
    old->columns = columns;
    old->pages = pages;
    return TRUE;
  }
  HyValue *grown = hy_value_new_like(ev, old, rows, columns, pages);
  if (grown == NULL)
    return FALSE;
  hy_value_paste(ev, grown, old, 0, 0);
  hy_value_unref(old);
  *place = grown;
  return TRUE;
}
