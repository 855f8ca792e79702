#include "viewer/state/scene_editor.hpp"

#include "io/meshes.hpp"
#include "model/codec.hpp"
#include "model/roster.hpp"
#include "model/space.hpp"
#include "model/stretch.hpp"
#include "viewer/state/fill_limits.hpp"

namespace carom {
namespace {

double largest_radius(const Scene& scene) {
    double largest = 0;
    for (const Sphere& sphere : scene.spheres) largest = std::max(largest, sphere.radius);
    for (const Fill& fill : scene.fills) largest = std::max(largest, fill.radius.greatest);
    return largest;
}

/// Setting these to the value that they have still does something: the spheres may have cooled,
/// and the walls may have moved.
bool acts_again(const KeyRef& key) {
    return key.path() == "box.size" ||
           (key.key().name == "temperature" && key.section().name != "box");
}

/// Replaces `box.packing` by the size and the places that it gave.
const SetKey fix_box{"box.packing", {}};

/// The stretched positions of an import could not be saved, so there the packing stays.
bool can_fix_box(const Scene& scene) {
    return scene.box.packing && !scene.imported;
}

}  // namespace

Vec3 SceneEditor::size_that_keeps_packing(Scene next, bool reshaped) {
    const Vec3& size = next.box.size;
    const int dimensions = next.physics.dimensions;
    if (reshaped && dimensions == 3) stretch(next, Vec3{1, 1, std::min(size.x, size.y) / size.z});
    if (kept_packing_.value_or(0) == 0)
        kept_packing_ = expected_packing(with_packing_applied(scene_));
    const double packing = expected_packing(next);
    if (packing == 0 || *kept_packing_ == 0) return size;
    stretch(next, std::max(length_factor(packing / *kept_packing_, dimensions),
                           4.5 * largest_radius(next) / Space(next).narrowest_side()));
    return size;
}

void SceneEditor::set(const std::string& path, const Value& value) try {
    const KeyRef key = KeyRef::at(path);
    if (key.section().holds_view) {
        key.set(scene_, value);
        complaint_.reset();
        return;
    }
    const bool restarts = key.key().traits.effect == Effect::restarts;
    const bool fixes_box = (restarts || path == "box.target_size") && can_fix_box(scene_);
    Scene next = fixes_box ? with_packing_applied(scene_) : scene_;
    key.set(next, value);
    if (key.entry() < key.section().entries(scene_) && key.get(next) == key.get(scene_) &&
        !acts_again(key)) {
        complaint_.reset();
        return;
    }

    std::vector<Command> commands;
    if (fixes_box) commands.emplace_back(fix_box);
    commands.emplace_back(SetKey{path, value});
    if (path == "box.periodic" && next.box.target_size) {
        // A side that has become periodic has no piston any more.
        const Vec3 target = mix(*next.box.target_size, next.box.size, next.box.periodic);
        commands.emplace_back(SetKey{"box.target_size", Codec<Vec3>::encode(target)});
    }
    const bool reshaped = next.physics.dimensions != scene_.physics.dimensions;
    // A fill that suits a space would not fit its plane.
    const bool resizes = reshaped ? keep_packing || !next.fills.empty()
                                  : keep_packing && restarts && key.key().name == "count";
    if (resizes && !next.imported) {
        commands.emplace_back(StretchBox{size_that_keeps_packing(std::move(next), reshaped)});
    } else if (restarts) {
        kept_packing_.reset();
    }
    apply(std::move(commands), path);
} catch (const KeyError& error) {
    complain(path, error.what());
}

bool SceneEditor::set_entry(SceneEntry entry, Scene model) {
    std::vector<Command> commands;
    Scene now = with_packing_applied(scene_);
    if (can_fix_box(scene_)) {
        commands.emplace_back(fix_box);
    } else if (scene_.box.packing) {
        model.box = now.box;
        model.physics = now.physics;
        stretch(model, scene_.box.size.x / now.box.size.x);
        now = scene_;
    }
    const Section& section = *find_section(entry.section);
    const bool is_new = entry.index == section.entries(now);
    for (const Key& key : section.keys) {
        Value value = key.get(model, 0);
        if (value == (is_new ? Value{} : key.get(now, entry.index))) continue;
        SetKey set{KeyRef(section, entry.index, key.name).path(), std::move(value)};
        if (entry.section == "obstacle" && key.name == "file") set.mesh = model.obstacles[0].mesh;
        commands.emplace_back(std::move(set));
    }
    return commands.empty() || apply(std::move(commands));
}

bool SceneEditor::apply(std::vector<Command> commands, const std::string& path, bool restart) try {
    for (Command& command : commands) read_mesh_for(command);
    if (std::ranges::any_of(commands, changes_scene)) scene_ = edited(scene_, commands);
    pending_.push_back({{std::move(commands), ++revision_, gesture_, restart}, path});
    keyframe_history = {};
    complaint_.reset();
    return true;
} catch (const KeyError& error) {
    complain(path, error.what());
    return false;
}

void SceneEditor::restart() {
    pending_.push_back({{.revision = ++revision_, .gesture = gesture_, .restart = true}});
    keyframe_history = {};
}

std::vector<request::ApplyEdit> SceneEditor::take_unsent() {
    std::vector<request::ApplyEdit> unsent;
    for (const PendingEdit& pending : pending_) {
        if (pending.edit.revision > sent_) unsent.push_back(pending.edit);
    }
    sent_ = revision_;
    return unsent;
}

bool SceneEditor::has_pending_after(std::uint64_t revision) const {
    return std::ranges::any_of(pending_, [&](const PendingEdit& pending) {
        return pending.edit.revision > revision && !pending.edit.commands.empty();
    });
}

void SceneEditor::refuse(std::uint64_t revision, const std::string& message) {
    const auto refused = std::ranges::find_if(
        pending_, [&](const PendingEdit& pending) { return pending.edit.revision == revision; });
    if (refused == pending_.end()) return;
    // A slider that has moved on will get another answer.
    const auto is_retried = [&](const PendingEdit& later) { return later.path == refused->path; };
    if (refused->path.empty() || std::none_of(std::next(refused), pending_.end(), is_retried))
        complain(refused->path, message);
}

void SceneEditor::follow(const Frame& frame) {
    const std::size_t answered = std::erase_if(pending_, [&](const PendingEdit& pending) {
        return pending.edit.revision <= frame.revision;
    });
    if (answered == 0) {
        if (frame.scene == followed_.lock()) return;
        complaint_.reset();
        kept_packing_.reset();
    }
    followed_ = frame.scene;
    Scene next = *frame.scene;
    for (const PendingEdit& pending : pending_) {
        try {
            next = edited(next, pending.edit.commands);
        } catch (const KeyError&) {
            continue;  // It no longer fits, and the runner will say so.
        }
    }
    next.view = std::move(scene_.view);
    next.keyframes = std::move(scene_.keyframes);
    scene_ = std::move(next);
}

void SceneEditor::reset(Scene scene) {
    scene_ = std::move(scene);
    followed_.reset();
    pending_.clear();
    keyframe_history = {};
    sent_ = revision_;
    complaint_.reset();
    kept_packing_.reset();
}

}  // namespace carom
