#pragma once

#include "base/translation.hpp"
#include "viewer/state/scene_editor.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// How a slider's travel maps to values: evenly in the logarithm, or from 0 in the square, unless
/// linear.
struct SliderScale {
    double least;
    double greatest;
    bool linear = false;

    [[nodiscard]] double share_of(double value) const;
    /// Rounded to digits that are pleasant to read.
    [[nodiscard]] double value_at(double share) const;
};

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

    /// Starts a row. The width is in heights of the font.
    static void label(std::string_view name, float width = 6.7F);
    /// Ends a row.
    void complaint(const std::string& path) const;
    [[nodiscard]] static std::string help(const std::string& path) {
        return tr(KeyRef::at(path).key().help);
    }

    /// A slider and a field. Returns the value that either gave, without setting it.
    std::optional<double> ask(const std::string& path, double shown, SliderScale scale,
                              bool whole = false);

    /// Fields for the axes from `first` up to `end`. Returns what was typed, without setting it.
    /// Two rows for one key need a `tag` to tell them apart.
    std::optional<Part> ask_part(const std::string& path, Vec3 shown, int first, int end,
                                 const std::string& tag = {});

    void number(std::string_view name, const std::string& path, double shown, SliderScale scale);
    void integer(std::string_view name, const std::string& path, std::int64_t shown,
                 SliderScale scale);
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
