#include "viewer/panels/material_panel.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/materials.hpp"
#include "viewer/state/lesson_parts.hpp"

namespace carom {
namespace {

using MaterialNames = decltype(MaterialPair::materials);

/// The default material, a named one or a pair.
struct LawOwner {
    std::string label;
    std::string path;
    bool is_used = true;
};

std::vector<LawOwner> law_owners(const Scene& scene) {
    std::vector<LawOwner> owners{{tr("default"), "physics"}};
    for (int i = 0; i < std::ssize(scene.materials); ++i) {
        owners.push_back({tr_scene(scene.materials[i].name), fmt::format("material.{}", i),
                          is_in_use(i + 1, scene)});
    }
    for (std::size_t i = 0; i < scene.pairs.size(); ++i) {
        const KeyRef key(*find_section("pair"), i, "materials");
        owners.push_back({owner_name(key, scene), key.section().path(i)});
    }
    return owners;
}

void draw_law(const LawOwner& owner, ControlRows& rows) {
    if (!owner.is_used) wrapped_text(tr("Nothing is made of it yet."), theme::dim);
    for (const std::string name : {"restitution", "restitution_falloff", "friction",
                                   "rolling_friction", "tangential_restitution", "stick"}) {
        // The default material's restitution and friction are among the conditions above.
        if (owner.path == "physics" && (name == "restitution" || name == "friction")) continue;
        rows.draw_one({KeyRef::at(owner.path + '.' + name)});
    }
}

/// Those of two different materials that have no law of their own yet.
std::vector<MaterialNames> free_pairs(const Scene& scene) {
    // The list grows with the square of the materials.
    constexpr std::size_t most_offered = 100;
    std::vector<MaterialNames> free;
    for (std::size_t b = 1; b < scene.materials.size() && free.size() < most_offered; ++b) {
        for (std::size_t a = 0; a < b; ++a) {
            const MaterialNames names{scene.materials[a].name, scene.materials[b].name};
            const auto is_taken = [&](const MaterialPair& pair) {
                return std::ranges::is_permutation(pair.materials, names);
            };
            if (std::ranges::none_of(scene.pairs, is_taken)) free.push_back(names);
        }
    }
    return free;
}

/// A row that chooses what the key at `path` is made of.
void assign_material(Session& session, Widgets& widgets, std::string_view label,
                     const std::string& path, const std::string& none) {
    const std::vector<std::string> names = material_names(session.scene().materials, none);
    const auto name = Codec<std::string>::decode(KeyRef::at(path).get(session.scene()));
    KeyRows::label(label);
    if (const auto picked =
            widgets.pick(path, names, material_number(session.scene().materials, name, path),
                         KeyRows::help(path))) {
        session.editor.set(
            path, *picked == 0 ? Value{} : Value{session.scene().materials[*picked - 1].name});
    }
    KeyRows(widgets, session.editor).complaint(path);
}

void add_material(Session& session) {
    const std::vector<Material>& materials = session.scene().materials;
    std::size_t number = materials.size() + 1;
    while (std::ranges::count(materials, tr("material {}", number), &Material::name) > 0) ++number;
    session.editor.set(fmt::format("material.{}.name", materials.size()),
                       {tr("material {}", number)});
}

void draw_assignments(Session& session, Widgets& widgets) {
    const std::size_t fills = session.scene().fills.size();
    for (std::size_t i = 0; i < fills; ++i) {
        const KeyRef key(*find_section("fill"), i, "material");
        assign_material(session, widgets,
                        fills == 1 ? tr("Spheres") : capitalized(owner_name(key, session.scene())),
                        key.path(), tr("default"));
    }
    assign_material(session, widgets, tr("Walls"), "box.material", tr("as the sphere"));
}

}  // namespace

void MaterialPanel::draw_additions(Session& session, Widgets& widgets) {
    const Scene& scene = session.scene();
    KeyRows::label("");
    if (widgets.button("material.add", tr("New material"), equal_width(1),
                       tr("Adds one that starts like the default."))) {
        add_material(session);
        chosen_ = scene.materials.size();
    }
    const std::vector<MaterialNames> free = free_pairs(scene);
    if (free.empty()) return;
    std::vector<std::string> labels{tr("New pair…")};
    for (const auto& [a, b] : free) labels.push_back(tr("{} with {}", tr_scene(a), tr_scene(b)));
    KeyRows::label("");
    const auto picked = widgets.pick(
        "pair.add", labels, 0, tr("Gives two materials a law of their own for when they meet."));
    if (picked.value_or(0) == 0) return;
    session.editor.set(fmt::format("pair.{}.materials", scene.pairs.size()),
                       Codec<MaterialNames>::encode(free[*picked - 1]));
    chosen_ = scene.materials.size() + scene.pairs.size();
}

void MaterialPanel::draw(ControlRows& rows) {
    Session& session = rows.session;
    Widgets& widgets = rows.widgets;
    if (!widgets.fold("fold.materials", tr("Materials"), tr("apply at once"))) return;
    const std::vector<LawOwner> owners = law_owners(session.scene());
    std::vector<std::string> labels;
    std::ranges::transform(owners, std::back_inserter(labels), &LawOwner::label);
    chosen_ = std::min(chosen_, owners.size() - 1);
    KeyRows::label(tr("Edit"));
    chosen_ = widgets
                  .pick("material", labels, chosen_,
                        tr("The material, or the pair, that the values below belong to."))
                  .value_or(chosen_);
    draw_law(owners[chosen_], rows);
    draw_additions(session, widgets);
    if (!session.scene().materials.empty()) draw_assignments(session, widgets);
}

}  // namespace carom
