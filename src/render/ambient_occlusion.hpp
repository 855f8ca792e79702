#pragma once

namespace carom {

/// How carefully crevices are shaded.
enum class AmbientOcclusion { none, coarse, fine };

/// How long a picture took, in seconds.
struct Timing {
    double solids = 0;
    double post_process = 0;  ///< The pass that smooths and shades.
};

/// Steps the occlusion down while it is what makes frames slow, and up again when they are quick.
class AdaptiveAmbientOcclusion {
public:
    [[nodiscard]] AmbientOcclusion level() const { return level_; }

    /// Whether to time the next picture, which stalls the driver twice. While all is well, one in a
    /// few is enough.
    [[nodiscard]] bool wants_timing() {
        return level_ != AmbientOcclusion::fine || slow_frames_ > 0 || pictures_++ % 8 == 0;
    }

    /// Takes the timing of a picture that was drawn at `level()`.
    void record(Timing timing) {
        const double total = timing.solids + timing.post_process;
        slow_frames_ = total > 0.025 && timing.post_process > total / 4 ? slow_frames_ + 1 : 0;
        quick_frames_ = total < 0.008 ? quick_frames_ + 1 : 0;
        if (slow_frames_ >= 5 && level_ != AmbientOcclusion::none) {
            step(-1);
            // Each step down makes the next try come later, so that the picture does not flicker.
            patience_ *= 2;
        } else if (quick_frames_ >= patience_ && level_ != AmbientOcclusion::fine) {
            step(1);
        }
    }

private:
    void step(int way) {
        level_ = static_cast<AmbientOcclusion>(static_cast<int>(level_) + way);
        slow_frames_ = quick_frames_ = 0;
    }

    AmbientOcclusion level_ = AmbientOcclusion::fine;
    unsigned pictures_ = 0;
    long slow_frames_ = 0;
    long quick_frames_ = 0;
    long patience_ = 30;
};

}  // namespace carom
