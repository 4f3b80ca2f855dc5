#include "app/teach/hy-step-text.h"

#include "app/widgets/hy-math-label.h"
#include "app/widgets/hy-widgets.h"
#include "base/hy-text.h"
#include "view/hy-lesson-text.h"

/* Of a paragraph, and of a step. The plots need the rest of the window, and the handout has all. */
#define MAX_CHARACTERS 1500
#define MAX_PARAGRAPHS 24

typedef struct {
  GtkWidget *box;
  GtkLabel *marker;
  HyMathLabel *words;
  char *prose;
} Row;

struct _HyStepText {
  GtkBox parent_instance;
  Row rows[MAX_PARAGRAPHS]; /* each is made when it is first needed */
};

G_DEFINE_FINAL_TYPE(HyStepText, hy_step_text, GTK_TYPE_BOX)

static void build_row(HyStepText *self, Row *row) {
  /* It does not ellipsize: an ellipsis that starts at a formula is as wide as a hundred of them. */
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, NULL);
  row->words = g_object_new(HY_TYPE_MATH_LABEL, "child", label, "hexpand", TRUE, NULL);
  row->marker = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(row->marker), "marker");
  row->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(row->box), GTK_WIDGET(row->marker));
  gtk_box_append(GTK_BOX(row->box), GTK_WIDGET(row->words));
  gtk_box_append(GTK_BOX(self), row->box);
}

static void fill_row(Row *row, const HyParagraph *paragraph) {
  gtk_widget_set_visible(row->box, TRUE);
  hy_label_show(row->marker, paragraph->marker);
  if (g_strcmp0(row->prose, paragraph->prose) == 0)
    return;
  hy_text_assign(&row->prose, paragraph->prose);
  g_autoptr(GString) shown = g_string_new(paragraph->prose);
  if (g_utf8_strlen(shown->str, -1) > MAX_CHARACTERS)
    g_string_append(
        g_string_truncate(shown, g_utf8_offset_to_pointer(shown->str, MAX_CHARACTERS) - shown->str), "…");
  hy_math_label_set_prose(row->words, shown->str);
}

void hy_step_text_show(HyStepText *self, const HyModel *model, const HyLessonStep *step, guint n_revealed,
                       const HyInputs *inputs, const HyArc *arc) {
  guint count = 0;
  for (guint stage = 0; stage <= step->reveals->len; stage++) {
    g_autoptr(GArray) paragraphs = hy_lesson_text_fill(hy_lesson_step_text(step, stage), model, inputs, arc);
    for (guint i = 0; i < paragraphs->len && count < MAX_PARAGRAPHS; i++) {
      Row *row = &self->rows[count++];
      if (!row->box)
        build_row(self, row);
      fill_row(row, &g_array_index(paragraphs, HyParagraph, i));
      gtk_widget_set_child_visible(row->box, stage <= n_revealed);
      hy_widget_set_style(row->box, "revealed", stage > 0 && stage == n_revealed);
    }
  }
  for (; count < MAX_PARAGRAPHS && self->rows[count].box; count++)
    gtk_widget_set_visible(self->rows[count].box, FALSE);
  /* GTK 4.8 asks for no new frame when it maps a child that has never been drawn. */
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void hy_step_text_finalize(GObject *object) {
  for (guint i = 0; i < MAX_PARAGRAPHS; i++)
    g_free(HY_STEP_TEXT(object)->rows[i].prose);
  G_OBJECT_CLASS(hy_step_text_parent_class)->finalize(object);
}

static void hy_step_text_class_init(HyStepTextClass *class) {
  G_OBJECT_CLASS(class)->finalize = hy_step_text_finalize;
}

static void hy_step_text_init(HyStepText *self) {
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
}
