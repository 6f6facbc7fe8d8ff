# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  # Each input of a step is changed alone, and the step must then miss. Only a step that is to be kept really runs.
  class CachedStepTest < Test
    include CachedSteps

    READER = <<~RUBY
      require "./lib/loaded"
      File.rename("moved.txt", "arrived.txt")
      seen = [File.read("read.txt"), Dir.glob("listed/*"), File.exist?("absent.txt"), File.mtime("dated.txt").to_i]
      seen << `cat by_child.txt` << File.read("../beside.txt") << File.read("linked.txt") << File.executable?("tool")
      File.write("made.txt", [*seen, rand].join)
      File.symlink("made.txt", "made.link")
      Dir.mkdir("made")
    RUBY
    FILES = %w[
      lib/loaded.rb moved.txt read.txt listed/one dated.txt by_child.txt one.txt two.txt tool unread.txt
    ].freeze
    SETUP = Staging::Cached::Kind::SETUP

    def setup
      use_own_cache
      FILES.each { |path| write("top/app/#{path}", "1") }
      write("top/beside.txt", "1")
      File.symlink("one.txt", "#{app}/linked.txt")
      script = write("top/app/bench.rb", "")
      @workload = Workload.script("bench", script, root: app, bundled: false).with(setup: [%w[true]])
    end

    def test_a_result_is_used_until_any_file_that_the_step_looked_at_changes
      made = run_step(READER) { |slot| products_of(slot) }
      assert_equal made, recall { |slot| products_of(slot) }
      assert_equal ["1", "made.txt", true, false], made.drop(1)

      edits = %w[lib/loaded.rb moved.txt read.txt by_child.txt one.txt listed/two absent.txt lib/new.rb]
      edits.each { |path| refute_hit(path) { edit(path) } }
      refute_hit("a time") { File.utime(0, 0, "#{app}/dated.txt") }
      refute_hit("a mode") { File.chmod(0o755, "#{app}/tool") }
      refute_hit("a removal") { File.delete("#{app}/listed/one") }
      refute_hit("a link") { FileUtils.ln_sf("two.txt", "#{app}/linked.txt") }
      %w[unread.txt new.txt].each { |path| write("top/app/#{path}", "other") }
      assert recall { true }, "files that it never looked at"
      edit("../beside.txt")
      refute recall { true }
    end

    def test_a_result_holds_only_for_the_same_terms_and_for_an_hour
      run_step("")
      others = [{users: 9}, {env: {"SEEDS" => "many"}}, {allow: ["/var/empty"]}, {shared_cache: true}]
      others.each { |settings| refute recall(workload: @workload.with(**settings)) { true }, settings.inspect }
      refute recall(details: ["another command"]) { true }
      refute recall(variant: Variant.new(name: "b")) { true }
      refute recall(answers: [:another]) { true }
      [%w[EXPORTED 1], %w[RAILGAUGE_NO_CACHE 1], %w[RAILGAUGE_FENCE probe]].each do |name, value|
        ENV[name] = value
        refute recall { true }, name
        ENV.delete(name)
      end
      System::Caching::Surroundings.stub(:own_code, "another release") { refute recall { true } }
      Time.stub(:now, Time.now + 3601) { refute recall { true } }
      ENV["OLDPWD"] = "/elsewhere"
      assert recall { true }
    end

    def test_assets_hold_until_the_date_changes
      kind = Staging::Cached::Kind::ASSETS
      ENV["TZ"] = "UTC"
      noon = Time.utc(Time.now.year + 2, 6, 1, 12)
      Time.stub(:now, noon) { run_step("", kind:) }
      hits = [11, 12].map { |hours| Time.stub(:now, noon + hours * 3600) { recall(kind:) { true } } }
      assert_equal [true, nil], hits
    end

    def test_files_and_links_outside_the_copy_count
      %w[one two].each { |name| write("outside/#{name}/code.rb", "") }
      link = "#{scratch}/outside/current"
      relink = -> { File.delete(link) && File.symlink("two", link) }
      {
        "load '#{link}/code.rb'" => relink,
        "File.read(File.realpath('#{link}') + '/code.rb')" => relink,
        "File.exist?('#{link}/later')" => -> { write("outside/one/later", "") }
      }.each do |code, change|
        FileUtils.rm_f(link)
        File.symlink("one", link)
        run_step(code)
        assert recall { true }, code
        change.call
        refute recall { true }, code
      end
    end

    def test_what_would_not_hold_in_another_run_is_not_kept
      ["File.write('place', Dir.pwd)", "File.write('../left_beside', '')"].each do |code|
        run_step(code)
        refute recall { true }, code
      end
    end

    def test_refusals_and_secrets_come_back_and_no_secret_can_be_read_in_the_cache
      write("top/app/vault", "s3cr3t-0123456789abcdef")
      code = "ENV['API_KEY'] = File.read('vault'); File.write('#{scratch}/top/beside.txt', '') rescue nil"
      refused = run_step(code) { |slot| slot.fence.take_refusals }
      System::Masking::Known.forget
      assert_equal ["#{scratch}/top/beside.txt"], refused.map(&:target)
      assert_equal refused, recall { |slot| slot.fence.take_refusals }
      assert_equal "[redacted]", System::Masking::Known.scrub("s3cr3t-0123456789abcdef")
      entries = Dir.glob("#{scratch}/cache/railgauge/setup/*/data").map { |file| File.binread(file) }
      assert_equal [false, false], entries.map { |bytes| bytes.include?("s3cr3t") }
    end

    private

    def app = "#{scratch}/top/app"

    # Of the same size and time.
    def edit(path)
      file = "#{app}/#{path}"
      time = File.exist?(file) ? File.mtime(file) : Time.now
      File.write(file, "2")
      File.utime(time, time, file)
    end

    def refute_hit(what)
      FileUtils.cp_r(app, "#{scratch}/kept", preserve: true)
      yield
      refute recall { true }, what
      FileUtils.rm_r(app)
      File.rename("#{scratch}/kept", app)
      assert recall { true }, "#{what}, undone"
    end

    def products_of(slot)
      slot.reset
      Dir.chdir(slot.root) do
        texts = %w[made.txt arrived.txt].map { |path| File.read(path) }
        [*texts, File.readlink("made.link"), Dir.exist?("made"), File.exist?("moved.txt")]
      end
    end

    def run_step(code, **terms)
      @code = code
      with_step(**terms) do |step, slot|
        step.call { Staging::Task.new(slot, ["ruby", "-e", code], purpose: "setup").run && nil }
        yield slot if block_given?
      end
    end

    # Nil for a miss.
    def recall(**terms)
      with_step(**terms) do |step, slot|
        step.call { return nil }
        yield slot
      end
    end

    def with_step(workload: @workload, variant: Variant.new(name: "a"), kind: SETUP, details: [@code], answers: [])
      System::Scratch.open do |folder|
        launch = Rubies::Launch.new(variant, Rubies::Interpreter.for(variant), folder: app, env: workload.env)
        slot = Staging::VariantFiles.new(workload, [variant]).make_slots([launch], folder).fetch(0)
        slot.resources.add(Staging::Answering.new(Outside::Answers.new(written: answers))) if answers.any?
        yield Staging::Cached::Step.new(slot, kind, details), slot
      end
    end
  end
end
