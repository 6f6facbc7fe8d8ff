# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ChangedLinesTest < Test
    include TracedPrograms

    SHOP = <<~RUBY
      class Shop
        LIMIT = 1

        def used
          [3, 1]
            .sort
            .first(LIMIT)
        end

        def unused
          [2]
            .sort
        end
      end
    RUBY
    MAIN = "require_relative 'shop'\nShop.new.used\n"

    def test_each_shape_of_ruby
      write("app/main.rb", File.read(SHAPES))
      assert_fates "main.rb", footprint_of("app", ["main.rb"])
    end

    def test_endless_methods_and_patterns
      write("app/main.rb", <<~RUBY)
        def used = [1] # ran
          .first # ran
        def unused = never( # missed
          1 # missed
        )
        case used
        in 2
          never # missed
        in 1
          used # ran
        end
        __END__
        @@ index # unknown
      RUBY
      assert_fates "main.rb", footprint_of("app", ["main.rb"])
    end

    def test_a_template_of_rubys_own_erb
      write("app/page.erb", <<~ERB)
        <h1># ran</h1>
        <% if rand > 2 -%>
          <%= never %> # missed
          # missed
        <% else -%>
          <%= [1].map { |one| one } %> # ran
        <% end -%>
        <% [].each do |row| -%>
          <%= row %> # missed
        <% end -%>
        # ran
      ERB
      write("app/main.rb", <<~RUBY)
        require "erb"
        ERB.new(File.read("page.erb"), trim_mode: "-").tap { |erb| erb.filename = "page.erb" }.result
      RUBY
      assert_fates "page.erb", footprint_of("app", ["page.erb"])
    end

    def test_a_method_that_is_only_defined_has_not_run
      added = SHOP.sub("[2]", "[4]").sub(/^end/, "\n  private\n\n  def more\n    1\n  end\nend")
      assert_equal [[], [11, 17, 18], ["shop.rb"]], outcome(added)
    end

    def test_a_constant_takes_effect_at_boot
      assert_equal [[2], [11], []], outcome(SHOP.sub("LIMIT = 1", "LIMIT = 2").sub("[2]", "[4]"))
    end

    def test_a_deleted_line_has_run_if_it_did_in_the_baseline
      assert_equal [[5], [], []], outcome(SHOP.sub("      .sort\n", ""))
      assert_equal [[5], [], []], outcome(SHOP.sub(".sort", "# .sort"))
      assert_equal [[], [11], ["shop.rb"]], outcome(SHOP.sub("[2]\n      .sort\n", "[2]\n"))
      assert_equal [[], [], ["shop.rb"]], outcome(SHOP.sub(/\n  def unused.*?end\n/m, ""))
    end

    def test_comments_are_no_code_unless_they_are_magic
      commented = "# A shop.\n#{SHOP.sub("[3, 1]", "[3, 1] # Unsorted.")}=begin\nMore.\n=end\n"
      assert_equal [[], [], []], outcome(commented)
      assert_equal [[], [12], ["shop.rb"]], outcome(commented.sub("[2]", "[4]"))
      assert_equal [[1], [], []], outcome("# frozen_string_literal: true\n#{SHOP}")
    end

    def test_a_new_class_has_not_run_by_being_loaded_but_a_new_superclass_has
      added = "#{SHOP}\nclass Cart\n  def total\n    1\n  end\nend\n"
      assert_equal [[], [17, 18], ["shop.rb"]], outcome(added)
      assert_equal [[1], [], []], outcome(SHOP.sub("Shop", "Shop < Struct.new(:name)"))
    end

    def test_a_file_that_was_opened_but_never_compiled_by_its_name_is_in_doubt
      main = "eval(File.read('shop.rb'))\n"
      changed = SHOP.sub("[2]", "[4]")
      assert_equal [[], [], []], outcome(changed, main:, opened: true)
      assert_equal [[], [11], ["shop.rb"]], outcome(changed, main: "")
      assert_equal [[], [], []], outcome(changed, main: "", aside: ["shop.rb"])
    end

    def test_a_file_that_is_evaluated_under_its_name_counts_but_a_fragment_does_not
      changed = SHOP.sub("[3, 1]", "[4]")
      whole = %(eval("begin\\n" + File.read("shop.rb") + "end", binding, "shop.rb", 0)\nShop.new.used\n)
      assert_equal [[5], [], []], outcome(changed, main: whole, opened: true)
      assert_equal [[], [], []], outcome(changed, main: "eval('rand', binding, 'shop.rb', 5)", opened: true)
    end

    def test_code_that_cannot_be_read_here_is_never_called_missed
      version = Work::Changes::Version.new(write("app/new.rb", "def a(\n  <=> 1\nrand\n"))
      unit = Work::Changes::Marks::Unit.new(first_line: 0, lines: [1, 2, 3])
      run = version.run(Work::Changes::Marks.new(units: [unit], started: [1, 3]))
      assert_equal %i[unknown unknown ran], (1..3).map { |line| run.fate_of(line) }
    end

    def test_a_baselines_lines_are_found_again_after_any_edit
      random = Random.new(5)
      texts = Array.new(30) do
        before = (1..20).map { |number| "line#{number}\n" }
        after = before.flat_map { |line| [[line], [line], [line], [], [line, "new#{random.rand}\n"]].sample(random:) }
        [before, after]
      end
      versions = texts.each_with_index.to_h do |pair, index|
        sides = pair.map.with_index { |lines, side| write("#{side}/#{index}.rb", lines.join) }
        [index.to_s, sides.map { |file| Work::Changes::Version.new(file) }]
      end
      Work::Changes::ChangedFile.all(versions).zip(texts) do |file, (before, after)|
        (before & after).each { |line| assert_equal after.index(line) + 1, file.renumber(before.index(line) + 1) }
      end
    end

    private

    # The lines that ran, those that were missed, and the files of a change that had no effect.
    def outcome(changed, main: MAIN, opened: false, aside: [])
      sides = {"old" => SHOP, "new" => changed}.map do |folder, text|
        write("#{folder}/main.rb", main)
        version = Work::Changes::Version.new(write("#{folder}/shop.rb", text))
        footprint = (@footprints ||= {})[[text, main]] ||= footprint_of(folder, ["shop.rb"])
        [version, footprint.with(opened: opened ? [version.file] : [])]
      end
      files = Work::Changes::ChangedFile.all("shop.rb" => sides.map(&:first))
      tracing = Work::Changes::Tracing.new(files, aside:, baseline: sides[0][1], variant: sides[1][1])
      lines = tracing.lines(variant: "new", root: "#{scratch}/new")
      [lines.flat_map(&:ran), lines.flat_map(&:missed), tracing.unrun_files]
    end
  end
end
