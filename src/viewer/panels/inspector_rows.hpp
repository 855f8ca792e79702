#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

/// The inspector's rows. Each shows a value, and changes it in place; none sets a key itself, but
/// its help and its limits are those of the key `path`.
class InspectorRows {
public:
    /// Where a panel has rows for the same keys, a `tag` tells these apart.
    InspectorRows(Session& session, Widgets& widgets, std::string tag = {})
        : session_(session),
          widgets_(widgets),
          rows_(widgets, session.editor),
          tag_(std::move(tag)) {}

    // Each returns whether the user changed its value.
    bool number(std::string_view name, const std::string& path, double& value,
                const std::string& tag = {});
    /// An empty field stands for no value, and shows `none` in its place.
    bool number(std::string_view name, const std::string& path, std::optional<double>& value,
                std::string_view none);
    bool whole_number(std::string_view name, const std::string& path, int& value);
    /// The parts that the scene's dimensions have.
    bool vector(std::string_view name, const std::string& path, Vec3& value,
                const std::string& tag = {});
    /// All three parts, even in 2D.
    bool axis(std::string_view name, const std::string& path, Vec3& value) {
        return parts(name, path, value, 0, 3, {});
    }
    /// In 2D, only the part along z.
    bool spin(const std::string& path, Vec3& value);
    bool region(const std::string& path, Region& value);
    bool words(std::string_view name, const std::string& path, std::optional<std::string>& value);
    bool tick(const char* name, const std::string& path, bool& value);
    /// By its number, which is 0 for `none`.
    bool material(const std::string& path, int& number, const std::string& none);
    bool material(const std::string& path, std::optional<std::string>& name,
                  const std::string& none);
    /// A shake and its frequency, which come and go together.
    bool shake(const std::string& section, std::optional<Vec3>& reach,
               std::optional<double>& frequency);

    static void label(std::string_view name);
    static void fact(std::string_view name, const std::string& value);

    /// Whether any row has.
    [[nodiscard]] bool changed() const { return changed_; }

private:
    bool parts(std::string_view name, const std::string& path, Vec3& value, int first, int end,
               const std::string& tag);
    bool accept(const std::string& path, double number);

    Session& session_;
    Widgets& widgets_;
    KeyRows rows_;
    std::string tag_;
    bool changed_ = false;
};

}  // namespace carom
