#pragma once

#include <utility>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// Undo and redo for keyframes, which belong to the window and so are not in the run's history.
class KeyframeHistory {
public:
    using Keyframes = std::vector<Keyframe>;

    /// Call it with the keyframes as they were before a change.
    void record(Keyframes before) {
        undo_.push_back(std::move(before));
        forget_redo();
    }
    void forget_redo() { redo_.clear(); }

    // These exchange `now` for an earlier or a later list, and return whether there was one.
    bool undo(Keyframes& now) { return exchange(now, undo_, redo_); }
    bool redo(Keyframes& now) { return exchange(now, redo_, undo_); }
    [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
    [[nodiscard]] bool can_redo() const { return !redo_.empty(); }

private:
    static bool exchange(Keyframes& now, std::vector<Keyframes>& from, std::vector<Keyframes>& to) {
        if (from.empty()) return false;
        to.push_back(std::exchange(now, std::move(from.back())));
        from.pop_back();
        return true;
    }

    std::vector<Keyframes> undo_;
    std::vector<Keyframes> redo_;
};

}  // namespace carom
