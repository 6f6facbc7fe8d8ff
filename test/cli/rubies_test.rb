# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RubiesCommandTest < Test
    include CommandCase
    include Repository

    HOMES = {
      "rbenv" => ".rbenv/versions/8.1.0",
      "rvm" => ".rvm/rubies/ruby-8.1.9",
      "chruby" => ".rubies/master",
      "asdf" => ".asdf/installs/ruby/8.1.10",
      "mise" => ".local/share/mise/installs/ruby/8.10.0",
      "conda" => "micromamba/envs/lab",
      "truffle" => ".rubies/truffleruby-24.1.0"
    }.freeze

    def test_every_manager_is_searched
      plant_all
      found = rubies.json["rubies"].select { |each| each["executable"].start_with?(scratch) }
      assert_equal (HOMES.keys - ["truffle"]).sort, found.map { |each| each["source"] }.uniq.sort
      facts = found.last.values_at("engine", "version", "jits", "malloc")
      assert_equal ["truffleruby", "24.1.0", ["graal"], "jemalloc"], facts
      assert_match(/^#{RUBY_VERSION} +ruby .*yjit.* system /o, railgauge("rubies", env: home).out)
    end

    def test_a_version_picks_the_newest_match
      plant_all
      catalog = Rubies::Catalog.new(Rubies::Homes.new(home))
      with_cache do
        wanted = %w[8.1 8.1.9 ruby-8.10 master lab truffleruby]
        picked = wanted.map { |name| catalog.choose(name, Variant.new(name: "one")).version }
        assert_equal %w[8.1.10 8.1.9 8.10.0 9.0.0 7.0.0 24.1.0], picked
      end
    end

    def test_an_unknown_version_lists_what_there_is_and_how_to_get_it
      err = compare("hashes", "ruby=1.2", status: 2, env: home).err
      assert_match(/asks for Ruby 1.2, but this machine has only .*#{RUBY_VERSION}.*rubies install 1.2/mo, err)
    end

    def test_install_hands_over_to_a_tool_and_keeps_nothing_of_a_failure
      tool("ruby-build", <<~SH)
        mkdir -p "$2/bin"
        [ $1 = 8.2.0 ] || { echo 'definition not found'; exit 2; }
        sed "s|@|$2|" #{plant("template", "8.2.0", at: "@")} > "$2/bin/ruby"
        chmod +x "$2/bin/ruby"
      SH
      env = home.merge("PATH" => "#{scratch}/tools:#{ENV["PATH"]}")
      failed = railgauge("rubies", "install", "8.9.9", env:, status: 3)
      assert_match(/`ruby-build` exited with status 2.*definition not found/m, failed.err)
      assert_match(/^8.2.0 .* railgauge /, railgauge("rubies", "install", "8.2.0", env:).out)
      assert_equal ["8.2.0"], Dir.children("#{scratch}/cache/railgauge/rubies")
      [%w[install ../x], %w[install], %w[remove 3.4]].each { |words| railgauge("rubies", *words, env:, status: 2) }
    end

    def test_a_build_is_cached_by_what_went_into_it
      source
      write("fix.patch", "--- a/flavour\n+++ b/flavour\n@@ -1 +1 @@\n-plain\n+patched\n")
      system("tar", "-czf", "ruby.tar.gz", "source", chdir: scratch, exception: true)
      commit_all("source")
      write("source/flavour", "edited\n")
      builds = [
        "{source: source}",
        "{source: source, ref: HEAD, patch: fix.patch}",
        "{source: ruby.tar.gz, configure: --with-x, cflags: -DY}",
        "{source: 'file://#{scratch}/source'}"
      ]
      flavours = builds.map { |build| built(build) }
      assert_equal ["edited\n", "patched\n", "plain\n--with-x cflags=-DY\n", "plain\n"], flavours
      builds.each { |build| built(build) }
      assert_equal 4, File.readlines("#{scratch}/configured").size
      assert_equal %w[.git configure flavour], Dir.children("#{scratch}/source").sort
    end

    def test_the_manual_s_command_measures_a_patched_build_against_a_plain_one
      source
      File.rename("#{scratch}/source", "#{scratch}/ruby")
      patch = write("work/fix.patch", "--- a/flavour\n+++ b/flavour\n@@ -1 +1 @@\n-plain\n+patched\n")
      words = [*Manual.step("railgauge compare hashes ruby.source").arguments, "--exactly", "2", "--iterations", "2", "--warmup", "1"]
      done = railgauge(*words, "--format", "json", env: home, chdir: File.dirname(patch))
      assert_equal 2, done.comparison["rounds"]
      flavours = Dir.glob("#{scratch}/cache/railgauge/builds/**/flavour").map { |file| File.read(file) }
      assert_equal %W[patched\n plain\n], flavours.sort
    end

    def test_cflags_join_a_cflags_variable_that_would_hide_them
      source
      assert_equal "plain\nCFLAGS=-O1 CFLAGS=-O1 -DY\n", built("{source: source, configure: CFLAGS=-O1, cflags: -DY}")
    end

    def test_a_failed_build_or_patch_shows_its_log_and_leaves_no_entry
      source
      write("stale.patch", "--- a/flavour\n+++ b/flavour\n@@ -1 +1 @@\n-other\n+patched\n")
      assert_match(/applying stale.patch failed.*FAILED/m, failure_of("{source: source, patch: stale.patch}"))
      broken = failure_of("{source: source, configure: --break}")
      assert_match(/trial.yml:2: installing Ruby failed.*broken on purpose/m, broken)
      assert_empty Dir.children("#{scratch}/cache/railgauge/builds")
      assert_match(/not a git repository/, assert_raises(InputError) { built("{source: source, ref: main}") }.message)
      assert_match(/not a tarball/, assert_raises(InputError) { built("{source: stale.patch}") }.message)
    end

    private

    def home
      unset = {"XDG_DATA_HOME" => nil, "RBENV_ROOT" => nil, "MAMBA_ROOT_PREFIX" => nil}
      {"HOME" => "#{scratch}/home", "XDG_CACHE_HOME" => "#{scratch}/cache", **unset}
    end

    def rubies = railgauge("rubies", "--format", "json", env: home)

    def with_cache
      before = ENV.to_h
      ENV.update("XDG_CACHE_HOME" => "#{scratch}/cache", "RAILGAUGE_LOCK" => "#{scratch}/lock")
      yield
    ensure
      ENV.replace(before)
    end

    def tool(name, code) = write("tools/#{name}", "#!/bin/sh\n#{code}\n").tap { |file| File.chmod(0o755, file) }

    # A program that describes itself as a Ruby would.
    def plant(folder, version, engine: "ruby", at: "#{scratch}/#{folder}")
      facts = {
        executable: "#{at}/bin/ruby", description: "#{engine} #{version}", version:, engine:, engine_version: version,
        jits: "", libraries: "/libjemalloc.so.2"
      }
      lines = facts.map { |name, value| "printf 'railgauge\\t#{name}\\t#{value}\\n'" }
      FileUtils.mkdir_p("#{scratch}/tools")
      tool("../#{folder}/bin/ruby", lines.join("\n"))
    end

    def plant_all
      HOMES.each do |name, folder|
        version = folder[/[\d.]{5,}\z/] || {"chruby" => "9.0.0", "conda" => "7.0.0"}.fetch(name)
        plant("home/#{folder}", version, engine: (name == "truffle") ? "truffleruby" : "ruby")
      end
      tool("../home/.rubies/broken/bin/ruby", "exit 1")
    end

    # A stand-in for Ruby's source, which installs this Ruby and a note of how it was built.
    def source
      write("source/flavour", "plain\n")
      write("source/configure", <<~SH)
        prefix=${1#--prefix=}; shift 2; echo >> #{scratch}/configured
        [ -z "$*" ] || echo "$*" >> flavour
        printf 'all:\\ninstall:\\n\\tmkdir -p %s/bin\\n' $prefix > Makefile
        printf '\\tln -s #{RbConfig.ruby} %s/bin/ruby\\n\\tcp flavour %s\\n' $prefix $prefix >> Makefile
        [ "$1" != --break ] || printf '\\t@echo broken on purpose; false\\n' >> Makefile
      SH
    end

    def built(build)
      file = write("trial.yml", "suite: core\nvariants: {one: {ruby: #{build}}}")
      variant = Config::ExperimentFile.load(file).baseline
      executable = with_cache { Rubies::Builder.new(variant.build, at: variant.location("ruby"), notify: proc {}).call }
      File.read(File.expand_path("../../flavour", executable))
    end

    def failure_of(build) = assert_raises(MeasureError) { built(build) }.explanation
  end
end
