#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

/// The scene's keys: those that apply at once, then those that restart it.
class ScenePanel {
public:
    void draw(Session& session, Widgets& widgets);

private:
    /// A fill or the import: what the rows for count, radius, mass and temperature edit.
    struct Subject {
        std::string path;
        std::string label;
        std::size_t group;  ///< Among a frame's.
        std::optional<Fill> fill;
    };

    /// Typical values of the scene as it opened. Sliders span them, so that they suit any units.
    struct Scales {
        double radius = 0.5;
        double mass = 1;
        double temperature = 1;
        double gravity = 10;
    };

    [[nodiscard]] static std::vector<Subject> subjects_of(const Scene& scene);
    [[nodiscard]] static Scales scales_of(const Scene& scene, const Frame& frame);
    void choose_subject(const std::vector<Subject>& subjects, Widgets& widgets);
    static void draw_live(Session& session, Widgets& widgets, const Subject* subject,
                          const Scales& scales);
    static void draw_spheres(Session& session, Widgets& widgets, const Subject& subject,
                             const Scales& scales);
    static void draw_box(Session& session, Widgets& widgets);

    std::size_t chosen_ = 0;
    std::optional<Scales> scales_;
};

}  // namespace carom
