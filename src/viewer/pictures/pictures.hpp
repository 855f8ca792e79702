#pragma once

#include <optional>

#include "viewer/dialogs/dialogs.hpp"
#include "viewer/panels/plots.hpp"
#include "viewer/pictures/picture_dialog.hpp"
#include "viewer/scene_view.hpp"

namespace carom {

/// Saves pictures and films of the window's scene, as its dialog says.
class Pictures {
public:
    Pictures(Session& session, SceneView& view, const Plots& plots, Dialogs& dialogs)
        : session_(session), view_(view), plots_(plots), dialogs_(dialogs) {}

    /// Draws the dialog, or carries on a film that is being made.
    void draw(Widgets& widgets);
    /// That film's progress. Returns the part of `area` that is left for other cards at its foot.
    [[nodiscard]] Viewport draw_film_card(Widgets& widgets, const Viewport& area);
    /// Saves what there is of a film, and waits for that.
    void finish_film();
    /// After the OpenGL context was lost.
    void renew_graphics();

    /// While the dialog is open, the scene stays as its preview shows it.
    [[nodiscard]] bool holds_the_clock() const { return is_open_ || film_; }
    [[nodiscard]] bool is_filming() const { return film_.has_value(); }

private:
    /// All that the preview depends on.
    struct Previewed {
        PictureStyle style;
        std::vector<Pane> panes;
        const Frame* frame = nullptr;
        const Chart* chart = nullptr;
        bool pinned = false;

        bool operator==(const Previewed&) const = default;
    };

    [[nodiscard]] const Chart* chart() const;
    [[nodiscard]] Image picture(const PictureStyle& style);
    void update_preview();
    void carry_out(PictureDialog::Answer answer);
    void carry_on_filming();

    Session& session_;
    SceneView& view_;
    const Plots& plots_;
    Dialogs& dialogs_;
    PictureDialog dialog_;
    std::optional<PictureComposer> composer_;
    std::optional<FilmRecorder> film_;
    Previewed previewed_;
    bool is_open_ = false;
    bool shows_time_ = false;
};

}  // namespace carom
