#pragma once

#include <list>

#include "gl_compute.h"
#include "storage.h"

namespace mote::detail {

/// The memory of a world's rows on the GPU. Small ranges share a buffer, so that one dispatch reaches them all, and a
/// large range has a buffer to itself.
class GpuHeap {
    struct Block {
        gl::Store store;
        bool isShared = false;
        std::vector<Slice> gaps{};  ///< In rising order.
    };

public:
    /// Frees its bytes when it is destroyed, which must be before the heap is.
    class Range {
    public:
        Range() = default;
        Range(Range&& other) noexcept { swap(other); }
        Range& operator=(Range&& other) noexcept {
            swap(other);
            return *this;
        }
        ~Range();

        /// Null for an empty range. The buffer's name may change when the heap grows.
        [[nodiscard]] const gl::Store* store() const { return block_ != nullptr ? &block_->store : nullptr; }
        [[nodiscard]] std::size_t start() const { return bytes_.begin; }
        [[nodiscard]] std::size_t size() const { return bytes_.end - bytes_.begin; }
        void bind(GLuint binding) const {
            if (block_ != nullptr) block_->store.bind(binding);
        }

    private:
        friend class GpuHeap;
        void swap(Range& other) noexcept;

        GpuHeap* heap_ = nullptr;
        Block* block_ = nullptr;
        Slice bytes_{};
    };

    explicit GpuHeap(const gl::Context& context) : context_(context) {}

    /// `bytes` must be a multiple of 16, and fit a storage block. The range isn't cleared.
    Range take(std::size_t bytes);

private:
    Range takeFrom(Block& block, std::size_t bytes);
    void giveBack(Block& block, Slice bytes);
    static void addGap(Block& block, Slice bytes);

    const gl::Context& context_;
    std::list<Block> blocks_;
};

}  // namespace mote::detail
