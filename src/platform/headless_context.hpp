#pragma once

namespace carom {

/// An OpenGL 3.3 context without a display, through EGL, and on a GPU if there is one. Like a
/// `Window`, it is current on the thread that made it for as long as it lives.
class HeadlessContext {
public:
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    bool open(void* display);
    void close();

    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace carom
