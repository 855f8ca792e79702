#include "model/saved_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/schema.hpp"

namespace carom {
namespace {

bool has_same_keys(const Section& section, const Scene& a, const Scene& b) {
    if (section.entries(a) != section.entries(b)) return false;
    for (std::size_t entry = 0; entry < section.entries(a); ++entry) {
        for (const Key& key : section.keys) {
            const bool is_label =
                key.name == "title" || key.name == "description" || key.name == "topic";
            if (!is_label && key.get(a, entry) != key.get(b, entry)) return false;
        }
    }
    return true;
}

}  // namespace

const SavedRun* run_to_continue(const Scene& scene) {
    if (!scene.saved_run || !scene.imported) return nullptr;
    const Scene& saved = scene.saved_run->scene;
    if (scene.imported->particles != saved.imported->particles || scene.contacts != saved.contacts)
        return nullptr;
    if (!std::ranges::equal(scene.obstacles, saved.obstacles, {}, &Obstacle::mesh, &Obstacle::mesh))
        return nullptr;
    for (const Section& section : sections()) {
        if (!section.holds_view && !has_same_keys(section, scene, saved)) return nullptr;
    }
    return scene.saved_run.get();
}

Error damaged_file(std::string_view file, const BadData& fault) {
    return Error{fmt::format("{}: the file is damaged, as {}; use another copy of it, or run again",
                             file, fault.what())};
}

}  // namespace carom
