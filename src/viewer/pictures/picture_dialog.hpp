#pragma once

#include <string_view>

#include "overlay/picture_composer.hpp"
#include "viewer/pictures/film_recorder.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The choices for a picture or a film, beneath a preview.
class PictureDialog {
public:
    enum class Answer { none, close, picture, film };

    /// Suits the plan to the scene. The style stays as the user left it.
    void open(const Session& session);
    Answer draw(Session& session, Widgets& widgets);
    void show_preview(const Image& preview);
    void forget_preview() { preview_.reset(); }

    [[nodiscard]] PictureStyle style() const;
    /// The same in small.
    [[nodiscard]] PictureStyle preview_style() const;
    [[nodiscard]] bool wants_plot() const { return plot_; }
    [[nodiscard]] const FilmPlan& plan() const { return plan_; }
    [[nodiscard]] std::string_view film_extension() const { return film_extensions()[format_]; }

    /// Shown above the buttons, until the dialog is opened again.
    std::string problem;

private:
    [[nodiscard]] Vec2 preview_size() const;
    void draw_preview(Widgets& widgets) const;
    void draw_style(Session& session, Widgets& widgets);
    void draw_camera(const Session& session, Widgets& widgets);
    void draw_length(Widgets& widgets);

    std::size_t size_ = 0;
    std::size_t format_ = 0;
    std::optional<bool> light_;
    bool labels_ = true;
    bool plot_ = true;
    FilmPlan plan_;
    std::optional<Texture> preview_;
};

}  // namespace carom
