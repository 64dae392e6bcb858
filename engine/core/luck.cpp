#include "engine/core/luck.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace lifesim {
namespace {

constexpr int kMoves = BlocksAhead::kMoves;

#ifdef __x86_64__

// Four Philox blocks side by side. Each word lies in the low half of a 64-bit lane, where it can be multiplied.
struct FourBlocks {
  __m256i a, b, c, d;

  [[gnu::target("avx2")]] void play_round(__m256i first_key, __m256i second_key) {
    const __m256i first = _mm256_mul_epu32(a, _mm256_set1_epi64x(PHILOX_M4x32_0));
    const __m256i second = _mm256_mul_epu32(c, _mm256_set1_epi64x(PHILOX_M4x32_1));
    *this = {_mm256_srli_epi64(second, 32) ^ b ^ first_key, second, _mm256_srli_epi64(first, 32) ^ d ^ second_key,
             first};
  }
};

[[gnu::target("avx2")]] void store_eight(std::uint32_t* words, __m256i even, __m256i odd) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(words), _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), 0xAA));
}

[[gnu::target("avx2")]] void fill_with_avx2(std::uint32_t* words, GameId id, std::uint32_t stream, int first_move) {
  using Lanes = std::uint64_t __attribute__((vector_size(32)));
  const Lanes every = {1, 1, 1, 1};
  for (int move = 0; move < kMoves; move += 8) {
    FourBlocks even{__m256i(every * id.game), __m256i(every * (id.game >> 32)),
                    __m256i(Lanes{0, 2, 4, 6} + (first_move + move)), __m256i(every * stream)};
    FourBlocks odd = even;
    odd.c += 1;
    Lanes first_key = every * id.seed;
    Lanes second_key = every * (id.seed >> 32);
#pragma GCC unroll 7
    for (int round = 0; round < kPhiloxRounds; ++round) {
      even.play_round(__m256i(first_key), __m256i(second_key));
      odd.play_round(__m256i(first_key), __m256i(second_key));
      first_key += PHILOX_W32_0;
      second_key += PHILOX_W32_1;
    }
    store_eight(words + move, even.a, odd.a);
    store_eight(words + move + kMoves, even.b, odd.b);
    store_eight(words + move + 2 * kMoves, even.c, odd.c);
    store_eight(words + move + 3 * kMoves, even.d, odd.d);
  }
}

#endif

}  // namespace

void BlocksAhead::fill(Words& words, GameId id, Purpose purpose, int seat, int first_move) {
#ifdef __x86_64__
  if (seat != kBankSeat && __builtin_cpu_supports("avx2")) {
    return fill_with_avx2(words.data(), id, stream_of(purpose, seat, 0), first_move);
  }
#endif
  const int moves = seat == kBankSeat ? 1 : kMoves;  // the bank draws once a game
  for (int move = 0; move < moves; ++move) {
    const Block block = random_block(id, purpose, seat, first_move + move, 0);
    for (int word = 0; word < kWordsPerBlock; ++word) words[word * kMoves + move] = block[word];
  }
}

std::uint32_t Whim::far_word(int seat, int move, int tag) {
  const int part = tag / kWordsPerBlock;
  const std::int64_t key = std::int64_t{part} << 32 | move << 3 | seat;
  if (key != far_key_) {
    far_key_ = key;
    far_block_ = random_block(id_, Purpose::choice, seat, move, part);
  }
  return far_block_[tag % kWordsPerBlock];
}

}  // namespace lifesim
