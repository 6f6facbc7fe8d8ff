# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Noise is never a difference, and hides none.
  class WorkNoiseTest < Test
    include WorkCase

    NOISES = {
      token: ->(random) { [random.bytes(9).then { |bytes| [bytes].pack("m0") }] },
      die: ->(random) { [random.rand(3).to_s] },
      seldom: ->(random) { [(random.rand(15) == 0) ? "sale" : "hello"] },
      ads: ->(random) { Array.new(random.rand(4)) { "buy #{random.rand(1000)}" } },
      shuffle: ->(random) { %w[ann bob cy di].shuffle(random:) },
      quote: ->(random) { [Traffic::Prose.words(random.rand(2..6), random)] }
    }.freeze
    FORMATS = {
      text: ->(noise, rows) { [*noise, *rows].join("\n") },
      html: ->(noise, rows) { "<ul>#{[*noise, *rows].map { |line| "<li>#{line}</li>" }.join}</ul>" },
      json: ->(noise, rows) { JSON.generate({noise:, rows: rows.map { |row| {row:} }}) },
      line: ->(noise, rows) { [*noise, *rows].join(" ") }
    }.freeze

    def test_noise_alone_is_no_difference
      each_case do |name, noise, format, random|
        assert_empty samples { format.call(noise.call(random), rows) }, name
      end
    end

    def test_one_digit_is_found_beside_any_noise
      each_case do |name, noise, format, random|
        found = samples { |variant| format.call(noise.call(random), rows(wrong: variant == "new")) }
        assert_match(/^- .*7007.*^\+ .*7008/m, found.join, name)
      end
    end

    def test_a_clock_that_ticks_at_any_moment_is_no_difference
      (1..20).each do |moment|
        replies = 0
        assert_empty samples(steps: 3) { "It is minute #{((replies += 1) > moment) ? 8 : 7}" }, moment
      end
    end

    def test_what_every_process_draws_once_is_no_difference
      pids = (100..).each
      pid = nil
      assert_empty samples { |_name, step| "Served by #{step.zero? ? (pid = pids.next) : pid}" }
    end

    def test_a_fault_at_random_steps_is_found
      random = Random.new(1)
      found = samples(steps: 300) { |name| (name == "new" && random.rand(50) == 0) ? "Sorry" : "Hello #{random.rand}" }
      assert_match(/\+ Sorry/, found.join)
    end

    def test_a_random_part_of_a_path_or_a_time_hides_no_other_part
      random = Random.new(1)
      links = samples { |name| "/orders/#{random.rand(10**9)}/items/#{(name == "old") ? 42 : 41}" }
      assert_match(%r{^- .*/42\n\+ .*/41}, links.join)
      dates = samples { |name| "due 2001-02-#{(name == "old") ? 14 : 28}T10:#{random.rand(10..59)}:00Z" }
      assert_match(/^- due 2001-02-14.*\n\+ due 2001-02-28/, dates.join)
      assert_empty(samples { "/img/#{random.rand(3)}/#{[random.bytes(30)].pack("m0")}" })
    end

    def test_a_random_number_must_stay_a_number
      random = Random.new(1)
      assert_match(/\+ "total":null/, samples { |name| JSON.generate({total: (random.rand if name == "old")}) }.join)
    end

    def test_a_shuffled_list_must_keep_its_items
      random = Random.new(1)
      found = samples { |name| ["a", "b", (name == "new") ? "x" : "c"].shuffle(random:).join("\n") }
      assert_equal ["- c\n+ x"], found
    end

    def test_plainly_equal_work_takes_one_run_and_a_plain_difference_five
      same = player { "ok" }
      other = player { |name| name }
      [same, other].each { |each| checker.check(each) }
      assert_equal [%w[old new], %w[old new old new old]], [same.runs, other.runs]
    end

    def test_each_variant_is_held_to_its_own_baseline
      bodies = {"a" => "1", "a2" => "1", "b" => "2", "b2" => "3"}
      found = checker(baselines: {"a2" => "a", "b2" => "b"}).check(player { |name| bodies.fetch(name) })
      assert_equal [["b2", "- 2\n+ 3"]], found.map { |difference| [difference.variant, difference.sample] }
    end

    def test_a_round_is_played_again_only_for_what_is_not_known_as_noise
      random = Random.new(1)
      noisy = player(steps: 100) { "Hello #{random.rand}" }
      judge = checker
      round = ->(played) { judge.check_round(played.play(%w[old new], run: 0), known: [], seconds: 1e3) { played } }
      2.times { assert_empty round.call(noisy) }
      assert_equal %w[old new old old new], noisy.runs

      late = player(steps: 100) { |name, step| (name == "new" && step == 90) ? "Sorry" : "Hello #{random.rand}" }
      assert_match(/\+ Sorry/, round.call(late).first.sample)
    end

    private

    def rows(wrong: false) = (1..8).map { |id| "item #{id} costs #{id * 1001 + ((wrong && id == 7) ? 1 : 0)}" }

    def each_case
      NOISES.to_a.product(FORMATS.to_a).each_with_index do |((noise_name, noise), (format_name, format)), seed|
        yield "#{noise_name} in #{format_name}", noise, format, Random.new(seed)
      end
    end
  end
end
