#include "viewer/panels/object_list.hpp"

#include "base/translation.hpp"
#include "viewer/state/names.hpp"
#include "viewer/state/new_objects.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

void draw_object_list(Session& session, Widgets& widgets) {
    std::vector<SceneEntry> entries;
    for (const std::string_view section : {"obstacle", "sensor", "inlet", "outlet", "box"}) {
        for (std::size_t i = 0; i < find_section(section)->entries(session.scene()); ++i)
            entries.push_back({section, i});
    }
    const std::size_t count = entries.size() - 1;
    if (!widgets.fold("fold.objects", tr("Objects"), count > 0 ? std::to_string(count) : ""))
        return;
    std::vector<std::string> names{tr("nothing")};
    std::size_t shown = 0;
    for (const SceneEntry& entry : entries) {
        if (session.selection.index_in(entry.section) == entry.index) shown = names.size();
        names.push_back(entry_label(session.scene(), entry));
    }
    KeyRows::label(tr("Select"));
    if (const auto picked =
            widgets.pick("objects", names, shown, tr("Opens it in the inspector."))) {
        session.selection.clear();
        if (*picked > 0) session.selection.select(entries[*picked - 1]);
    }

    std::vector<std::string> kinds{tr("in the middle…")};
    for (const NewObjectEntry& entry : new_object_entries()) kinds.emplace_back(tr(entry.label));
    KeyRows::label(tr("Add"));
    const auto kind = widgets.pick("objects.add", kinds, 0, tr("In the middle of the box."));
    if (kind.value_or(0) > 0 && session.frame()) {
        add_object(session, new_object_entries()[*kind - 1].kind,
                   Space(session.frame()->snapshot).center());
    }
}

}  // namespace carom
