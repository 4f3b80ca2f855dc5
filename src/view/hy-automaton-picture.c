#include "view/hy-automaton-picture.h"

#include <glib/gi18n-lib.h>

#include "automaton/hy-diagram.h"

static HyAutomaton *automaton_of(const HyPicture *picture) {
  const HySolution *solution = picture->solution;
  g_assert(solution != NULL);
  return hy_automaton_get(solution->model, solution->inputs, solution->arc);
}

static HyDiagram fit(const HyAutomaton *automaton, const HyView *view, HyFigure sheet) {
  hy_picture_dress(view, &sheet);
  sheet.playhead = sheet.playhead.shown ? sheet.playhead : view->at;
  return hy_diagram_fit(automaton, &sheet);
}

HyDisplayList *hy_automaton_picture_draw(const HyPicture *picture, const HyFigure *sheet,
                                         HyImageFormat format, GError **error) {
  if (!hy_diagram_can_lay_out())
    return hy_picture_refuse(error, _("the automaton needs the dot layout; install Graphviz"));
  g_autoptr(HyAutomaton) automaton = automaton_of(picture);
  g_auto(HyDiagram) diagram = fit(automaton, picture->view, *sheet);
  return hy_diagram_draw(&diagram, picture->solution->arc);
}

HySpan hy_automaton_picture_locate(const HyPicture *picture, const HyFigure *sheet, HyPoint point) {
  g_autoptr(HyAutomaton) automaton = automaton_of(picture);
  g_auto(HyDiagram) diagram = fit(automaton, picture->view, *sheet);
  const HyCaption *caption = hy_diagram_pick(&diagram, point);
  return caption != NULL ? caption->source : (HySpan){0};
}

char *hy_automaton_picture_describe(const HyPicture *picture) {
  g_autoptr(HyAutomaton) automaton = automaton_of(picture);
  return hy_automaton_describe(automaton);
}
