# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class VariantReaderTest < ConfigCase
    def test_jit
      %w[off OFF false no None ｏｆｆ].each { |text| assert_equal "off", variant("jit: #{text}").jit }
      assert_equal "yjit", variant("jit: YJIT").jit
      %w[on true yjti].each { |text| assert_refused("jit", line: 4, hint: "`yjit`") { variant("jit: #{text}") } }
    end

    def test_a_ruby_version_stays_as_typed
      %w[3.10 3 ruby-3.4.0-preview1].each { |text| assert_equal text, variant("ruby: #{text}").ruby }
      assert_refused("a path or a version") { variant("ruby: ruby --yjit") }
    end

    def test_a_ruby_path_is_an_executable_or_an_install_folder
      ruby = executable("my rubies/é/bin/ruby")
      assert_equal ruby, variant("ruby: my rubies/é/bin/ruby").ruby
      assert_equal ruby, variant("ruby: #{scratch}/my rubies/é").ruby
      assert_refused("a folder with bin/ruby") { variant("ruby: ./my rubies") }
      File.chmod(0o644, ruby)
      assert_refused("an executable", hint: "not executable") { variant("ruby: #{ruby}") }
    end

    def test_ruby_flags
      assert_equal ["-W0", "-I", "a b", "-I$HOME"], variant("ruby_flags: -W0 -I 'a b' -I$HOME").ruby_flags
      assert_equal ["-I", "a b"], variant("ruby_flags: [-I, a b]").ruby_flags
      assert_refused("not closed") { variant("ruby_flags: -I 'a") }
      ["yjit", "-W0 app.rb", "-W0 –yjit"].each do |text|
        assert_refused("is not a flag") { variant("ruby_flags: #{text}") }
      end
    end

    def test_env_values_stay_as_typed
      assert_equal({"A" => "010", "B" => "1.10", "C" => "true", "NO" => "off", "E" => "", "F" => "null"},
        variant("env: {A: 010, B: 1.10, C: true, NO: off, E: '', F: 'null'}").env)
    end

    def test_env_mistakes
      assert_refused("no value", line: 6) { variant("env:\n  A: 1\n  B:") }
      assert_refused("invalid name") { variant("env: {1A: x}") }
      assert_refused("NUL") { variant('env: {A: "a\\0b"}') }
      assert_refused("ERB") { variant("env:\n  A: <%= 1 %>") }
    end

    def test_errors_never_show_an_env_value
      [
        "env: A=hunter2", "env: [A=hunter2]", "env: {A=hunter2}", "env: {A:hunter2}", "env: {A: x,hunter2}",
        "env: {A: [hunter2]}", "env: {A: *hunter2}", "env: {A: !hunter2 x}", "env: {A: &hunter2 }",
        'env: {A: "hunter2\\0"}', 'env: {A: "hunter2}', "env:\n  A: hunter2: x", "env:\n  A: @hunter2",
        "env: {A: hunter2, A: hunter2}", "env:\nA: hunter2", "{A=hunter2}", "A=hunter2", "jit: off\n  A=hunter2",
        "env: {A: “hunter2”}", "evn: {A: hunter2}"
      ].each do |text|
        error = assert_raises(InputError, text) { variant(text) }
        refute_includes error.explanation + error.full_message, "hunter2"
      end
    end

    def test_malloc
      assert_equal "jemalloc", variant("malloc: Jemalloc").malloc
      assert_equal write("libx.so.2", ""), variant("malloc: libx.so.2").malloc
      assert_refused("unknown malloc", hint: "`jemalloc`") { variant("malloc: jemaloc") }
      assert_refused("does not exist", hint: "`./libx.so.2`") { variant("malloc: ./libx.so.1") }
    end

    def test_gc_names_are_normalised_and_values_typed
      found = variant(<<~YAML)
        gc:
          RUBY_GC_HEAP_FREE_SLOTS: 1_000_000
          HEAP_GROWTH_FACTOR: 1.10
          auto_compact: yes
          disabled: false
          novel: 0
      YAML
      expected = {
        "heap_free_slots" => 1_000_000, "heap_growth_factor" => 1.1, "auto_compact" => true, "disabled" => false,
        "novel" => 0
      }
      assert_operator expected, :eql?, found.gc
    end

    def test_gc_mistakes
      %w[64MB -1 true 1e999].each do |text|
        assert_refused("must be a number") { variant("gc: {malloc_limit: #{text}}") }
      end
      assert_refused("true or false") { variant("gc: {disabled: 2}") }
      assert_refused("cannot be a GC setting") { variant("gc: {heap_growth_factor: 1,1}") }
      assert_refused(/duplicate.*trial.yml:5/, line: 6) { variant("gc:\n  a: 1\n  RUBY_GC_A: 2") }
    end

    def test_require_finds_files_with_or_without_the_ending
      one, two = write("one.rb", ""), write("two.rb", "")
      write("one/part.rb", "")
      assert_equal [one], variant("require: one").requires
      assert_equal [two, one], variant("require: [two.rb, ./one]").requires
      assert_refused("does not exist", line: 6) { variant("require:\n- one\n- three") }
    end

    def test_after_boot_is_kept_and_not_run
      assert_equal "raise 'ran'\nend end\n", variant("after_boot: |\n  raise 'ran'\n  end end").after_boot
    end

    def test_server
      assert_equal ServerSettings.new(workers: 0, preload: false), variant("server: {workers: 0, preload: no}").server
      assert_refused("from 0 to 64") { variant("server: {workers: 65}") }
      assert_refused("from 1 to 256") { variant("server: {threads: 0}") }
    end

    def test_every_key_has_its_line
      found = variant("jit: off\ngc:\n  RUBY_GC_A: 1\nenv:\n  B: x\nserver:\n  workers:\n    2")
      expected = {
        "" => 3, "jit" => 4, "gc" => 5, "gc.a" => 6, "env" => 7, "env.B" => 8, "server" => 9, "server.workers" => 10
      }
      assert_equal expected, found.locations.transform_values(&:line)
    end
  end
end
