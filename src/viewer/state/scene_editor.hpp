#pragma once

#include <optional>
#include <string>
#include <utility>

#include "model/command.hpp"
#include "model/schema.hpp"

namespace carom {

/// The scene that the panel shows. An edit counts at once, and is taken back if the runner then
/// refuses it.
class SceneEditor {
public:
    /// Why the value typed at `path` was refused.
    struct Complaint {
        std::string path;
        std::string message;
    };

    explicit SceneEditor(const Scene& scene) : wanted_(scene), running_(scene) {}

    [[nodiscard]] const Scene& scene() const { return wanted_; }
    /// Grows with each edit that the runner must hear of.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The revision of the last edit; 0 if a scene has been adopted since.
    [[nodiscard]] std::uint64_t last_edit() const { return last_edit_; }
    [[nodiscard]] const std::optional<Complaint>& complaint() const { return complaint_; }

    /// The view's keys concern nobody but the window, so they may be set freely.
    [[nodiscard]] View& view() { return wanted_.view; }
    void set(const std::string& path, const Value& value);
    /// Changes obstacles or sensors, whose places are then those of the running box. Returns false,
    /// with a complaint, if that makes the scene invalid.
    bool arrange(const std::function<void(Scene&)>& change);
    void complain(const std::string& path, const std::string& message) {
        complaint_ = {path, message};
        complaint_is_fresh_ = true;
    }
    /// True once for each complaint.
    [[nodiscard]] bool take_fresh_complaint() { return std::exchange(complaint_is_fresh_, false); }

    /// A temperature that was set again: the scene has not changed, but the spheres may have
    /// cooled.
    [[nodiscard]] std::optional<Command> take_repeat() {
        return std::exchange(repeat_, std::nullopt);
    }

    void accept(const Scene& scene);
    /// Takes over all but the view from a scene that runs already.
    void adopt(const Scene& scene);
    void refuse(std::uint64_t revision, const std::string& message);

    /// Whether the box grows and shrinks with the count and the dimensions.
    bool keep_packing = true;

private:
    void resize_box(Scene& scene, bool reshaped);

    Scene wanted_;
    Scene running_;
    std::uint64_t revision_ = 0;
    std::uint64_t last_edit_ = 0;
    std::string last_edited_;
    std::optional<Command> repeat_;
    std::optional<Complaint> complaint_;
    bool complaint_is_fresh_ = false;
    // Remembered, because a very few spheres need a roomier box than the packing would give.
    std::optional<double> kept_packing_;
};

}  // namespace carom
