#include "viewer/pictures/pictures.hpp"

#include <algorithm>
#include <utility>

#include "base/translation.hpp"
#include "viewer/state/new_file.hpp"

namespace carom {

const Chart* Pictures::chart() const {
    return dialog_.wants_plot() ? plots_.chart(session_.scene().view) : nullptr;
}

Image Pictures::picture(const PictureStyle& style) {
    if (!composer_ || composer_->style() != style) composer_.emplace(style);
    const Scene& scene = session_.scene();
    const bool has_plot =
        dialog_.wants_plot() && scene.view.panels && scene.view.plot != Plot::none;
    return view_.picture(session_, *composer_,
                         {tr_scene(scene.title), shows_time_, has_plot, chart(), plots_.toggled()});
}

void Pictures::update_preview() {
    Previewed now{dialog_.preview_style(), session_.camera.panes(), session_.frame().get(), chart(),
                  session_.scene().view.pin_ball};
    if (!now.frame || now == previewed_) return;
    shows_time_ = now.frame->snapshot.time != 0;
    dialog_.show_preview(picture(now.style));
    previewed_ = std::move(now);
}

void Pictures::carry_out(PictureDialog::Answer answer) try {
    using Answer = PictureDialog::Answer;
    if (answer == Answer::none) return;
    if (answer != Answer::close && session_.is_starting())
        throw Error(tr("the spheres are still being placed; wait for them"));
    const std::string stem = std::filesystem::path(session_.saver.name()).stem().string();
    if (answer == Answer::picture) {
        save_under_new_name(stem, ".png", picture(dialog_.style()).png(), session_);
    } else if (answer == Answer::film) {
        film_.emplace(session_, dialog_.plan(), new_name(stem, dialog_.film_extension()),
                      dialog_.style().size);
        shows_time_ = shows_time_ || dialog_.plan().plays;
    }
    dialogs_.show(Dialog::none);
} catch (const std::runtime_error& error) {
    dialog_.problem = error.what();
}

void Pictures::carry_on_filming() try {
    if (!film_ || !film_->work([&] { return picture(dialog_.style()); })) return;
    notify_of_saving(film_->file(), session_);
    film_.reset();
} catch (const std::runtime_error& error) {
    session_.notify(error.what(), true);
    film_.reset();
}

void Pictures::finish_film() {
    if (!film_) return;
    if (film_->seconds_done() == 0) return film_.reset();
    film_->stop();
    for (carry_on_filming(); film_; carry_on_filming()) Window::wait(0.02);
}

void Pictures::renew_graphics() {
    composer_.reset();
    dialog_.forget_preview();
    previewed_ = {};
}

Viewport Pictures::draw_film_card(Widgets& widgets, const Viewport& area) {
    if (!film_) return area;
    // Clear of the captions at the head of Compare's panes.
    const bool at_foot = session_.camera.split();
    begin_card("film", area, {0.5, at_foot ? 1 : 0}, em(17), true);
    const float right = right_edge();
    const double seconds = film_->plan().seconds;
    const double done = std::min(film_->seconds_done(), seconds);
    ImGui::AlignTextToFramePadding();
    if (film_->is_finishing()) {
        text(tr("Saving the film…"));
    } else {
        text(tr("Filming {:.1f} of {:.1f} s", done, seconds), theme::warning);
        ImGui::SameLine(right - em(4));
        if (widgets.button("film.stop", tr("Stop"), em(4), tr("Save the film as far as it goes.")))
            film_->stop();
    }
    ImGui::ProgressBar(static_cast<float>(done / seconds), {equal_width(1), em(0.3F)}, "");
    widgets.describe("film.progress", {});
    if (at_foot) return end_card_at_foot(area);
    ImGui::End();
    return area;
}

void Pictures::draw(Widgets& widgets) {
    if (std::exchange(session_.picture_dialog_wanted, false)) dialogs_.show(Dialog::picture);
    if (film_ && dialogs_.shown() == Dialog::picture) {
        dialogs_.show(Dialog::none);
        session_.notify(tr("A film is being made. Stop it first."));
    }
    const bool is_open = dialogs_.shown() == Dialog::picture;
    if (!std::exchange(is_open_, is_open) && is_open) {
        if (session_.camera.plays_path()) session_.camera.go_to_path(session_.camera.path_time());
        dialog_.open(session_);
        previewed_ = {};
    }
    if (begin_dialog("picture", is_open, em(32))) {
        update_preview();
        const PictureDialog::Answer answer = dialog_.draw(session_, widgets);
        ImGui::EndPopup();
        carry_out(answer);
    } else {
        carry_on_filming();
    }
    if (!is_open && !film_) composer_.reset();
}

}  // namespace carom
