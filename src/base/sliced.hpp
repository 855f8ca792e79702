#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace carom {

/// A long job that its caller does one slice at a time, and may drop half done. It is a coroutine,
/// which ends each slice with `co_yield` of the share that it has done. Nothing runs until the
/// first `go_on`, so whatever the arguments refer to must outlive the job.
template <class Result>
class [[nodiscard]] Sliced {
public:
    struct Promise {
        double share = 0;
        std::optional<Result> result;
        std::exception_ptr failure;

        Sliced get_return_object() { return Sliced(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(double done) {
            share = done;
            return {};
        }
        void return_value(Result value) { result = std::move(value); }
        void unhandled_exception() { failure = std::current_exception(); }
    };
    using promise_type = Promise;

    Sliced(Sliced&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Sliced& operator=(Sliced other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Sliced() {
        if (handle_) handle_.destroy();
    }

    /// Does one slice, and returns whether more are left.
    bool go_on() {
        if (!handle_.done()) handle_.resume();
        return !handle_.done();
    }
    [[nodiscard]] double share() const { return handle_.promise().share; }
    /// Once no slice is left, this gives the result, or throws what the job threw.
    Result take() {
        if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
        return std::move(*handle_.promise().result);
    }
    /// Does all the rest, and tells `progress` after each slice.
    template <class Progress>
    Result finish(const Progress& progress) {
        while (go_on()) progress(share());
        return take();
    }

private:
    using Handle = std::coroutine_handle<Promise>;

    explicit Sliced(Handle handle) : handle_(handle) {}

    Handle handle_;
};

/// The result of a job that has none.
struct Done {};

}  // namespace carom
