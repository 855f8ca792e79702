#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/widgets/icons.hpp"
#include "viewer/widgets/layout.hpp"
#include "viewer/widgets/text_area.hpp"
#include "viewer/widgets/typography.hpp"

namespace carom {

/// The controls that panels are made of, with the little state that they keep between frames.
class Widgets {
public:
    void begin_frame();

    /// Gives the last item a name in `map` and a tooltip. Once the item is used, the tooltip stays
    /// away until the pointer has left, since it may cover what the item changes.
    void describe(const std::string& name, std::string_view tooltip);
    /// A warning over the scene, beside the last item of the side panel, where it pushes no row
    /// away. It is left out while that item is out of sight. Returns false in any other window.
    bool callout(const std::string& name, std::string_view message);
    /// Names a rectangle that is no item.
    void locate(const std::string& name, ImVec2 low, ImVec2 high);
    /// Where each named item was in the last frame, a line each: name, left, top, right, bottom.
    /// One that is scrolled out of sight adds "above" or "below", and a line for NAME.window.
    [[nodiscard]] const std::string& map() const { return map_; }
    [[nodiscard]] bool shows(const std::string& name) const;
    /// Whether a tooltip is about to show, which takes a frame although nothing else happens.
    [[nodiscard]] bool tooltip_pending() const { return tooltip_pending_; }

    /// One of a row of buttons, of which the chosen one is lit.
    bool choice(const std::string& name, const char* label, bool chosen, float width,
                std::string_view tooltip);
    bool button(const std::string& name, const char* label, float width, std::string_view tooltip) {
        return choice(name, label, false, width, tooltip);
    }
    bool icon(const std::string& name, Icon icon, std::string_view tooltip, bool enabled = true);
    /// A dialog's heading, with a button to close it. Returns whether that was pressed.
    bool title_bar(const std::string& button_name, std::string_view title);
    bool checkbox(const std::string& name, const char* label, bool& value,
                  std::string_view tooltip);
    /// A drop-down list. Returns the place of an item that was just picked.
    std::optional<std::size_t> pick(const std::string& name, const std::vector<std::string>& items,
                                    std::size_t chosen, std::string_view tooltip);
    /// The heading of a section that opens on demand. Returns whether it is open.
    bool fold(const std::string& name, const char* title, std::string_view remark);
    /// The same, for a caller that keeps `open`. Returns whether the user has just changed that.
    bool fold(const std::string& name, const char* title, bool& open);
    /// Returns the new share, from 0 to 1, while it is dragged.
    std::optional<double> slider(const std::string& name, double share, float width,
                                 std::string_view tooltip);
    /// Returns what was typed, once Enter is pressed or the field is left.
    std::optional<std::string> field(const std::string& name, const std::string& shown, float width,
                                     std::string_view tooltip);
    /// The same for several lines, which it wraps. Enter starts a new one.
    std::optional<std::string> text_area(const std::string& name, const std::string& shown,
                                         int lines, std::string_view tooltip);

private:
    std::map<std::string, WrappedText> text_areas_;  // While they are being edited.
    std::string map_;
    std::map<std::string, std::string> drafts_;
    std::string text_at_focus_;
    std::optional<float> last_share_;
    std::string unfolded_;
    std::string hovered_;
    std::optional<double> hovered_since_;  // Empty once the item has been used.
    bool tooltip_pending_ = false;
};

}  // namespace carom
