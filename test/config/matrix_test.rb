# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class MatrixTest < ConfigCase
    SQUARE = "matrix: {ruby: [master, branch], malloc: [system, jemalloc]}"

    def test_every_cell_is_compared_with_the_first
      found = matrix(SQUARE)
      assert_equal ["ruby=master,malloc=system"] * 3, pairs(found).map(&:first)
      assert_equal %w[branch jemalloc], fields(found.variants.last, :ruby, :malloc)
    end

    def test_compare_pairs_an_axis_within_each_level_of_the_others
      found = matrix("#{SQUARE}\ncompare: ruby")
      expected = [
        ["ruby=master,malloc=system", "ruby=branch,malloc=system"],
        ["ruby=master,malloc=jemalloc", "ruby=branch,malloc=jemalloc"]
      ]
      assert_equal expected, pairs(found)
      assert_equal 2, found.primary_comparison_count
    end

    def test_a_cell_whose_rival_is_excluded_stands_alone
      found = matrix("#{SQUARE}\ncompare: ruby\nexclude: [{ruby: master, malloc: jemalloc}]")
      assert_equal [1, ["ruby=branch,malloc=jemalloc"]], [found.candidates.size, found.loners.map(&:name)]
    end

    def test_levels_may_be_named_dotted_empty_or_builds
      write("fix.patch", "")
      found = matrix(<<~YAML)
        matrix:
          jit: off
          gc.heap_growth_factor: [default, 1.10]
          gc: {lean: {malloc_limit: 9}}
          ruby: [{source: .}, {source: ., patch: fix.patch}]
      YAML
      assert_equal "gc.heap_growth_factor=1.10,ruby=fix", found.variants.last.name
      assert_equal [{"malloc_limit" => 9}, {"heap_growth_factor" => 1.1, "malloc_limit" => 9}],
        found.variants.map(&:gc).uniq
      assert_equal %w[env=a env=b], matrix("matrix: {env: {a: {X: 1}, b: }}").variants.map(&:name)
    end

    def test_a_secret_is_no_name
      found = matrix("matrix: {env.API_KEY: [hunter2, hunter3]}")
      assert_equal %w[env.API_KEY=1 env.API_KEY=2], found.variants.map(&:name)
    end

    def test_mistakes_are_refused_at_their_line
      {
        "#{SQUARE}\ncompare: rubi" => /unknown axis/,
        "#{SQUARE}\nexclude: [{ruby: mister}]" => /unknown level of ruby/,
        "#{SQUARE}\nexclude: [{}]" => /leaves no cell/,
        "\nmatrix: {jti: [off]}" => /unknown key/,
        "\nmatrix: {jit: []}" => /no levels/,
        "\nmatrix: {jit: [off, off]}" => /twice/,
        "\nmatrix: {jit: [off, fast]}" => /unknown jit/,
        "#{PLAIN}#{SQUARE}" => /both/,
        "#{PLAIN}compare: jit" => /needs a `matrix`/,
        "matrix: {jit: off, malloc: [system, jemalloc]}\ncompare: jit" => /one level/,
        "\nmatrix: {#{(1..30).map { |index| "env.V#{index}: [1, 2]" }.join(", ")}}" => /1073741824 cells/
      }.each { |text, message| assert_refused(message, line: 2) { matrix(text) } }
    end

    private

    def matrix(text) = load_text("#{text}\n#{FORUM}")

    def pairs(experiment)
      experiment.candidates.map { |variant| [experiment.baseline_of(variant.name), variant.name] }
    end
  end
end
