# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ProfilerTest < Test
    include Chromium
    include CommandCase
    include NativeCase
    include OtherRubies
    include Repository

    FAULTS = "#{File.read(File.join(FIXTURES, "profiles/faults.rb"))}profiled { $kept = faults }"

    def test_nothing_crashes_it_on_any_ruby_jit_or_malloc
      rubies = [RbConfig.ruby, *%w[3.2 3.3 3.4 4.0].map { |version| ruby(version) }]
      mallocs = Rubies::Malloc::KNOWN.keys.map { |name| need(name, Rubies::Malloc.find(name)) }
      settings = rubies.flat_map { |each| [{ruby: each}, {ruby: each, flags: ["--yjit"], retained: true}] }
      settings += mallocs.map { |library| {exact: true, env: {"LD_PRELOAD" => library}} }
      settings << {ruby: ruby("4.0"), flags: ["--zjit"], exact: true}
      settings.each do |setting|
        raw, methods = native(FAULTS, **setting)
        assert_in_epsilon raw["counted_objects"], raw["totals"].first, 0.001, setting.inspect
        assert_operator methods["Object#work"].total[:bytes], :>, 50e6, setting.inspect
        assert_operator raw["unseen_bytes"], :>, 0, setting.inspect
      end
    end

    def test_address_sanitizer_finds_nothing
      library = sanitized_library
      env = {
        "LD_PRELOAD" => IO.popen(%w[cc -print-file-name=libasan.so], &:read).chomp,
        "ASAN_OPTIONS" => "detect_leaks=0:handle_segv=0:use_sigaltstack=0:detect_stack_use_after_return=0"
      }
      [{}, {retained: true}].each { |setting| assert native(FAULTS, library:, env:, **setting).first["mallocs"] }
      assert_includes native(FAULTS.sub("profiled {", "timed {"), library:, env:).last, "Object#work"
    end

    def test_slots_count_at_their_real_size
      code = "def wide = 1000.times { ONE * 250 }\nONE = 'x'\nwide\nprofiled { wide }"
      %w[3.2 4.0].each do |version|
        _raw, methods = native(code, ruby: ruby(version), exact: true)
        assert_equal 320_000, methods["Object#wide"].total[:bytes]
      end
    end

    def test_each_finding_is_made_where_it_is_planted_and_nowhere_else
      FileUtils.cp(File.join(FIXTURES, "profiles/wasteful.rb"), scratch)
      write("trial.yml", <<~YAML)
        workloads:
          wasteful: {script: wasteful.rb, arguments: wasteful, iterations: 100, warmup: 5}
          thrifty: {script: wasteful.rb, arguments: thrifty, iterations: 100, warmup: 5}
        variants: {one: }
      YAML
      found = profile("trial.yml")["findings"]
      places = found.map { |each| each.values_at("code", "line") }
      planted = {"heavy_copy" => 12, "eval" => 13, "binding" => 14, "exceptions" => 16, "dropped_log" => 17}
      assert_equal planted, places.to_h.except("block_to_proc")
      assert_includes places, ["block_to_proc", 7]
      assert(found.all? { |each| each["cost"].values.sum.positive? })
      assert_empty profile("trial.yml", "--workload", "thrifty")["findings"]
    end

    def test_a_rails_app_has_its_templates_and_its_n_plus_one
      FileUtils.cp_r(Workload.builtin("forum").root, "#{scratch}/shop")
      write("trial.yml", <<~YAML)
        workloads: {shop: {app: shop, scenario: shop/scenario.rb, setup: ruby db/prepare.rb, actions: 30, warmup: 10}}
        variants: {one: }
      YAML
      quiet = profile("trial.yml", "--action", "latest")
      assert_includes quiet["methods"].map { |each| each["name"] }, "app/views/topics/index.html.erb"
      assert_empty quiet["findings"]
      waste = "<% Topic.first(8).each do |topic| %><%= render topic %><% end %>\n"
      File.write("#{scratch}/shop/app/views/topics/index.html.erb", waste, mode: "a")
      found = profile("trial.yml", "--action", "latest")["findings"]
      assert_equal %w[partial_in_loop repeated_query], found.map { |each| each["code"] }.uniq.sort
      annotator = need("callgrind_annotate", System::Executable.find("callgrind_annotate"))
      file = "#{scratch}/out/callgrind.out"
      annotated, warnings, = Open3.capture3(annotator, "--sort=Objects", "--threshold=100", file)
      assert_match(/Nanoseconds +Bytes +Objects +GC_nanoseconds.*Auto-annotated source: \S+index.html.erb/m, annotated)
      refute_match(/malformed|Line \d+:/i, warnings)
    end

    def test_a_boot_calls_survivors_and_other_threads_are_profiled
      write("app/work.rb", <<~RUBY)
        def tick = nil
        def spin = 200_000.times {}
        def load_tables = 2_000_000.times { Object.new }
        load_tables
      RUBY
      root = app(<<~RUBY, before: "require './work'")
        ($kept ||= []) << ("x" * 10_000)
        3.times { tick }
        Thread.new { spin }.join
        #{OK}
      RUBY
      boot = profile(root, "--startup")
      assert_in_epsilon 2_000_000, method_of(boot, "Object#load_tables").dig("total", "objects"), 0.05
      write("trial.yml", <<~YAML)
        workloads: {app: {app: app, paths: /, actions: 40, warmup: 5, server: {workers: 2}}}
        variants: {new: {ruby: #{ruby("4.0")}}}
      YAML
      found = profile("trial.yml", "--calls", "--retained", "--gc", "off")
      assert_equal [3, 0], [method_of(found, "Object#tick")["calls"], found.dig("totals", "gc_s")]
      assert_in_epsilon 10_000, found.dig("totals", "retained_bytes"), 0.3
      assert_operator method_of(found, "Object#spin").dig("total", "wall_s"), :>, 0
    end

    def test_explain_names_the_method_that_a_commit_made_slower
      [["", 1000], ["\n\n", 40_000]].each do |padding, count|
        write("gem/bench.rb", <<~RUBY)
          #{padding}def steady = 40_000.times { 1.to_s }
          def changed = #{count}.times { Object.new }
          run_benchmark { steady; changed }
        RUBY
        commit_all("gem")
      end
      explain, run = Manual.step("railgauge explain railgauge-runs/shop").arguments
      railgauge(*%w[compare gem/bench.rb ref=HEAD~1 ref=HEAD --exactly 2 --iterations 60 --warmup 3 --out], run)
      top = railgauge(explain, run, "--format", "json").json["methods"].first
      assert_equal "Object#changed", top["name"]
      assert_in_epsilon 39_000, top.dig("self", "objects"), 0.05
      assert_match(%r{<svg.*>Object#changed</text>.*<td[^>]*>def changed}m, browse("#{scratch}/#{run}/explain.html"))
    end

    def test_jruby_gets_a_clear_message
      jruby = need("JRuby", System::Executable.find("jruby"))
      write("trial.yml", "workloads: {hashes: {builtin: hashes}}\nvariants: {java: {ruby: #{jruby}}}")
      assert_match(/is not CRuby.*still measures/m, railgauge("profile", "trial.yml", status: 3).err)
    end

    private

    def sanitized_library
      folder = FileUtils.mkdir_p("#{scratch}/asan").first
      FileUtils.cp(Dir.glob("#{ROOT}/ext/profiler/*"), folder)
      compiler = "CC=cc -fsanitize=address,undefined -fno-sanitize-recover=all"
      [[RbConfig.ruby, "extconf.rb"], ["make", compiler]].each do |words|
        system(*words, chdir: folder, out: File::NULL, exception: true)
      end
      "#{folder}/railgauge_profiler.so"
    end

    def profile(*arguments) = railgauge("profile", *arguments, "--out", "out", "--no-headroom", "--format", "json").json

    def method_of(found, name) = found["methods"].find { |each| each["name"] == name }
  end
end
