#pragma once

#include "base/translation.hpp"
#include "viewer/state/scene_editor.hpp"
#include "viewer/state/slider_scale.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// For a list to pick from: `none`, and then each material by its number.
[[nodiscard]] std::vector<std::string> material_names(const std::vector<Material>& materials,
                                                      const std::string& none);

/// Rows of a panel that edit scene keys. Their help and their limits come from the schema, and a
/// refused value's message shows beneath its row.
class KeyRows {
public:
    KeyRows(Widgets& widgets, SceneEditor& editor) : widgets_(widgets), editor_(editor) {}

    /// One part of a vector.
    struct Part {
        int axis;
        double value;
    };

    /// Starts a row. The width is in heights of the font; a wider name gets a line of its own.
    static void label(std::string_view name, float width = 6.7F);
    /// Ends a row.
    void complaint(const std::string& path) const;
    [[nodiscard]] static std::string help(const std::string& path) {
        return tr(KeyRef::at(path).key().help);
    }

    /// A key may have a row among a lesson's controls and another below, and each widget needs a
    /// name of its own.
    [[nodiscard]] std::string unique(const std::string& name) const {
        return widgets_.shows(name) ? "again." + name : name;
    }

    /// What a slider may show besides its value.
    struct Extras {
        bool whole = false;
        std::optional<double> goal;  ///< The knob stands there, and a mark at the value.
        std::string unit;
        std::string tag;         ///< Follows the path in its widgets' names.
        bool has_units = false;  ///< Whether its neighbours have any, and so wider fields.
    };

    /// A slider and a field. Returns the value that either gave, without setting it.
    std::optional<double> ask(const std::string& path, double shown, SliderScale scale,
                              const Extras& extras);
    std::optional<double> ask(const std::string& path, double shown, SliderScale scale) {
        return ask(path, shown, scale, Extras{});
    }

    /// Fields for the axes from `first` up to `end`. Returns what was typed, without setting it.
    /// Two rows for one key need a `tag` to tell them apart.
    std::optional<Part> ask_part(const std::string& path, Vec3 shown, int first, int end,
                                 const std::string& tag = {});

    void number(std::string_view name, const std::string& path, double shown, SliderScale scale);
    /// A field for each of the first `parts` axes.
    void vector(std::string_view name, const std::string& path, Vec3 shown, int parts);
    /// A field alone. Returns what was typed, if it is a number.
    std::optional<double> typed(const std::string& path, const std::string& name, double shown,
                                float width, bool whole);

private:
    Widgets& widgets_;
    SceneEditor& editor_;
};

}  // namespace carom
