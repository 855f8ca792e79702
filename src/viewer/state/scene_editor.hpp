#pragma once

#include <deque>
#include <utility>

#include "frames/frame.hpp"
#include "model/schema.hpp"
#include "runner/request.hpp"
#include "viewer/state/keyframe_history.hpp"

namespace carom {

/// An entry of one of a scene's lists, such as an obstacle.
struct SceneEntry {
    std::string_view section;
    std::size_t index = 0;

    bool operator==(const SceneEntry&) const = default;
};

/// The window's one scene: that of the newest frame, with the window's own view, and with the edits
/// that the runner has not answered yet. So an edit shows at once, and a refused one drops out.
class SceneEditor {
public:
    /// Why an edit was refused. `path` is empty unless it was typed for one key.
    struct Complaint {
        std::string path;
        std::string message;
    };

    explicit SceneEditor(Scene scene) : scene_(std::move(scene)) {}

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// The view's keys concern nobody but the window, so they may be set freely.
    [[nodiscard]] View& view() { return scene_.view; }
    /// Nor do these, and rewinding does not change them.
    [[nodiscard]] std::vector<Keyframe>& keyframes() { return scene_.keyframes; }

    /// Edits from now until the next call are one step to undo.
    void begin_gesture() { ++gesture_; }
    /// Sets a key, along with whatever has to change with it.
    void set(const std::string& path, const Value& value);
    /// Makes an entry like the first one of that section in `model`, whose places are those of the
    /// running box. The next index appends one.
    bool set_entry(SceneEntry entry, Scene model);
    /// This and `set_entry` return false, with a complaint, if the scene would be invalid.
    bool apply(std::vector<Command> commands, const std::string& path = {}, bool restart = false);
    void restart();

    /// The edits since the last call, for the runner.
    [[nodiscard]] std::vector<request::ApplyEdit> take_unsent();
    /// Drops the edits that the frame answers. Rewinding and undoing also change the scene.
    void follow(const Frame& frame);
    void refuse(std::uint64_t revision, const std::string& message);
    /// Forgets all edits, for a scene that has just been opened.
    void reset(Scene scene);

    /// That of the last edit.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] bool has_unsent() const { return sent_ < revision_; }
    /// Whether an edit after `revision` that changes anything has not been answered.
    [[nodiscard]] bool has_pending_after(std::uint64_t revision) const;

    [[nodiscard]] const std::optional<Complaint>& complaint() const { return complaint_; }
    void complain(const std::string& path, const std::string& message) {
        complaint_ = {path, message};
        complaint_is_fresh_ = true;
    }
    /// True once for each complaint.
    [[nodiscard]] bool take_fresh_complaint() { return std::exchange(complaint_is_fresh_, false); }

    /// Whether the box grows and shrinks with the count.
    bool keep_packing = false;
    /// Only the changes since the last edit or restart, so that undo takes all in their order.
    KeyframeHistory keyframe_history;

private:
    struct PendingEdit {
        request::ApplyEdit edit;
        std::string path;
    };

    [[nodiscard]] Vec3 size_that_keeps_packing(Scene next, bool reshaped);

    Scene scene_;
    std::weak_ptr<const Scene> followed_;
    std::deque<PendingEdit> pending_;
    std::uint64_t revision_ = 0;
    std::uint64_t sent_ = 0;
    std::uint64_t gesture_ = 0;
    std::optional<Complaint> complaint_;
    bool complaint_is_fresh_ = false;
    // Remembered, because a very few spheres need a roomier box than the packing would give.
    std::optional<double> kept_packing_;
};

}  // namespace carom
