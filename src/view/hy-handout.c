/* Lengths are in pixels of 1/96 inch. A page is drawn once for its height alone, so that one with more text
 * than fits can be made longer: a printer then scales it, and no word is lost. */
#include "view/hy-handout.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "model/hy-lesson.h"
#include "render/hy-cairo.h"
#include "render/hy-pdf.h"
#include "type/hy-font.h"
#include "type/hy-label.h"
#include "type/hy-prose.h"
#include "view/hy-lesson-text.h"
#include "view/hy-view-kinds.h"

#define CENTIMETRE (HY_PIXELS_PER_INCH / 2.54)
#define POINT (HY_PIXELS_PER_INCH / 72)
#define PAGE_WIDTH (21 * CENTIMETRE)
#define PAGE_HEIGHT (29.7 * CENTIMETRE)
#define MARGIN (2.2 * CENTIMETRE)
#define TEXT_WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define FIGURE_HEIGHT (12 * CENTIMETRE)
#define MAX_VALUES_LISTED 12

typedef struct {
  double points;
  gboolean is_bold;
  double grey;
} Style;

static const Style running_head = {9, FALSE, 0.4}, heading = {20, TRUE}, body = {12.5},
                   caption = {9.5, FALSE, 0.3}, notes = {10.5};

typedef struct {
  cairo_t *cr;
  PangoContext *context;
  HyTypesetter *typesetter;
  double y; /* of what comes next */
} Page;

/* Returns its height. */
static double show_prose(const Page *page, const HyProse *prose, Style style, double indent,
                         PangoAlignment alignment) {
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  const HyProseType type = {page->typesetter, font, style.points * POINT};
  pango_font_description_set_family(font, HY_FONT_USUAL);
  pango_font_description_set_absolute_size(font, type.em * PANGO_SCALE);
  pango_font_description_set_weight(font, style.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  g_autoptr(PangoAttrList) attributes = hy_prose_attributes(prose, type);
  g_autoptr(PangoLayout) layout = pango_layout_new(page->context);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, hy_prose_text(prose), -1);
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_width(layout, pango_units_from_double(TEXT_WIDTH - indent));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_spacing(layout, pango_units_from_double(0.25 * type.em));
  pango_layout_set_alignment(layout, alignment);

  cairo_save(page->cr);
  cairo_translate(page->cr, MARGIN + indent,
                  page->y + MAX(1.1 * type.em - pango_units_to_double(pango_layout_get_baseline(layout)), 0));
  cairo_set_source_rgb(page->cr, style.grey, style.grey, style.grey);
  cairo_move_to(page->cr, 0, 0);
  pango_cairo_show_layout(page->cr, layout);
  hy_prose_paint_math(prose, type, layout, page->cr);
  cairo_restore(page->cr);
  int height;
  pango_layout_get_size(layout, NULL, &height);
  return pango_units_to_double(height);
}

static double show_words(const Page *page, const char *words, Style style, double indent,
                         PangoAlignment alignment) {
  g_autoptr(HyProse) prose = hy_prose_parse(words);
  return show_prose(page, prose, style, indent, alignment);
}

static void add_text(Page *page, const char *text, Style style, const HySolution *solution) {
  const double em = style.points * POINT;
  g_autoptr(GArray) paragraphs = hy_lesson_text_fill(text, solution->model, solution->inputs, solution->arc);
  for (guint i = 0; i < paragraphs->len; i++) {
    const HyParagraph *paragraph = &g_array_index(paragraphs, HyParagraph, i);
    if (paragraph->marker)
      show_words(page, paragraph->marker, style, 0.3 * em, PANGO_ALIGN_LEFT);
    page->y += show_words(page, paragraph->prose, style, paragraph->marker ? 1.8 * em : 0, PANGO_ALIGN_LEFT) +
               0.6 * em;
  }
}

static void add_rule(Page *page) {
  cairo_set_source_rgb(page->cr, 0.75, 0.75, 0.75);
  cairo_rectangle(page->cr, MARGIN, page->y, TEXT_WIDTH, 0.5 * POINT);
  cairo_fill(page->cr);
  page->y += 0.6 * CENTIMETRE;
}

static void add_head(Page *page, const HyModel *model, guint number) {
  g_autofree char *place = g_strdup_printf(_("%d of %d"), (int)number + 1, (int)model->steps->len);
  show_words(page, place, running_head, 0, PANGO_ALIGN_RIGHT);
  page->y += show_words(page, model->title, running_head, 0, PANGO_ALIGN_LEFT) + 6 * POINT;
  add_rule(page);
  const HyLessonStep *step = model->steps->pdata[number];
  page->y += show_words(page, step->title, heading, 0, PANGO_ALIGN_LEFT) + 14 * POINT;
}

static HyPicture *solve_picture(HyModel *model, const HyLessonStep *step, GCancellable *cancellable,
                                GError **error) {
  g_autoptr(HySettings) settings = hy_lesson_step_settings(step, model, error);
  g_autoptr(HySolution) solution = settings ? hy_solution_solve(model, settings, cancellable, error) : NULL;
  if (!solution)
    return NULL;
  g_autoptr(HyViewSetup) setup = hy_lesson_step_dup_view(step, step->reveals->len);
  g_autoptr(HyView) view = hy_view_parse(setup, solution->model, solution->settings);
  g_auto(HyArcOrigin) origin = hy_arc_origin_of(solution);
  g_autoptr(GPtrArray) runs = hy_plot_runs_load(view, &origin, solution, cancellable, error);
  HyPicture *picture = runs ? hy_picture_new(view, solution, runs) : NULL;
  if (picture)
    hy_picture_complete(picture, &(HyWatch){cancellable});
  return picture;
}

static HyDisplayList *draw_figure(const HyPicture *picture, GError **error) {
  HyFigure sheet = hy_view_paper(picture->view);
  sheet.width = TEXT_WIDTH;
  sheet.height = FIGURE_HEIGHT;
  sheet.scale = hy_image_format_scale(HY_IMAGE_PDF, 0);
  return picture->view->kind->draw(picture, &sheet, HY_IMAGE_PDF, error);
}

static void add_figure(Page *page, const HyDisplayList *list) {
  /* The equations are as large as their type makes them. */
  double scale = MIN(TEXT_WIDTH / list->width, 1);
  cairo_save(page->cr);
  cairo_translate(page->cr, MARGIN, page->y + 0.3 * CENTIMETRE);
  cairo_scale(page->cr, scale, scale);
  hy_cairo_draw(page->cr, list, page->typesetter);
  cairo_restore(page->cr);
  page->y += scale * list->height + 0.5 * CENTIMETRE;
}

static void list_values(GPtrArray *items, const HyLessonStep *step, const HyVariables *variables,
                        const double *values, const char *suffix) {
  g_auto(GStrv) names = hy_variables_slot_names(variables);
  for (guint slot = 0; names[slot] && items->len < MAX_VALUES_LISTED; slot++) {
    const HyVariable *variable = hy_variables_at_slot(variables, slot);
    if (!g_strv_contains((const char *const *)step->sliders, variable->name))
      continue;
    const char *word = hy_variable_value_name(variable, values[slot]);
    g_autofree char *symbol = hy_label_from_name(names[slot]);
    g_autofree char *value = hy_label_escape(word ? word : HY_ROUNDED(values[slot], 4));
    g_ptr_array_add(items, g_strdup_printf("%s%s = %s", symbol, suffix, value));
  }
}

/* Where the step's sliders stand, since paper has none. */
static void add_caption(Page *page, const HyLessonStep *step, const HySolution *solution) {
  if (!step->sliders)
    return;
  const HySystem *system = solution->model->system;
  g_autoptr(GPtrArray) items = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  list_values(items, step, &system->parameters, solution->inputs->parameters, "");
  list_values(items, step, &system->states, solution->inputs->x0, "(0)");
  g_autofree char *line = g_strjoinv(",   ", (GStrv)items->pdata);
  g_autoptr(HyProse) prose = hy_prose_from_label(line);
  page->y += show_prose(page, prose, caption, 0, PANGO_ALIGN_CENTER);
}

/* Returns the height that it needs. */
static double draw_page(Page page, guint number, const HySolution *solution, const HyDisplayList *figure) {
  const HyLessonStep *step = solution->model->steps->pdata[number];
  add_head(&page, solution->model, number);
  for (guint stage = 0; stage <= step->reveals->len; stage++)
    add_text(&page, hy_lesson_step_text(step, stage), body, solution);
  add_figure(&page, figure);
  add_caption(&page, step, solution);
  if (*step->notes) {
    page.y += 0.7 * CENTIMETRE;
    add_rule(&page);
    add_text(&page, step->notes, notes, solution);
  }
  return page.y + MARGIN;
}

/* With the glyphs at their true widths, as paper has no pixels to fit them to. */
static PangoContext *new_context(void) {
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  return context;
}

static void add_page(HyPdf *pdf, guint number, const HySolution *solution, const HyDisplayList *figure) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(HyProse) title =
      hy_prose_parse(((const HyLessonStep *)solution->model->steps->pdata[number])->title);
  cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
  Page page = {cairo_create(nowhere), new_context(), typesetter, MARGIN};
  double height = draw_page(page, number, solution, figure);
  cairo_destroy(page.cr);
  cairo_surface_destroy(nowhere);
  page.cr = hy_pdf_add_page(pdf, PAGE_WIDTH, MAX(height, PAGE_HEIGHT), hy_prose_text(title));
  draw_page(page, number, solution, figure);
  g_object_unref(page.context);
}

GBytes *hy_handout_new(HyModel *model, const HyWatch *watch, GError **error) {
  if (model->steps->len == 0) {
    hy_picture_refuse(error, _("the model has no lesson; give it a “step” block for each page"));
    return NULL;
  }
  g_autoptr(HyPdf) pdf = hy_pdf_new(model->title);
  for (guint i = 0; i < model->steps->len; i++) {
    const HyLessonStep *step = model->steps->pdata[i];
    g_autoptr(HyPicture) picture = solve_picture(model, step, watch->cancellable, error);
    g_autoptr(HyDisplayList) figure =
        picture && !g_cancellable_set_error_if_cancelled(watch->cancellable, error)
            ? draw_figure(picture, error)
            : NULL;
    if (!figure) {
      g_prefix_error(error, _("in the step “%s”: "), step->name);
      return NULL;
    }
    add_page(pdf, i, picture->solution, figure);
    hy_watch_report(watch, (i + 1.0) / model->steps->len);
  }
  return hy_pdf_finish(pdf, error);
}
