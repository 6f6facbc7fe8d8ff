# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class AllowTest < ConfigCase
    def allowed(*entries) = workload("builtin: forum\nallow: #{JSON.generate(entries)}").allow

    def test_one_entry_a_list_or_all
      assert_equal ["/var/log/shop"], workload("builtin: forum\nallow: /var/log/shop").allow
      assert_equal ["/a", "db:1"], workload("command: ls\nallow: [/a, 'db:1', /a/]").allow
      assert_empty allowed
      assert_equal ["all"], allowed("/a", "All")
    end

    def test_paths_start_from_the_file_and_need_not_exist
      write("out.csv", "")
      write("café/x", "")
      {
        "log" => "#{scratch}/log", "tmp/a b/" => "#{scratch}/tmp/a b", "./new.csv" => "#{scratch}/new.csv",
        "out.csv" => "#{scratch}/out.csv", "../x" => File.expand_path("../x", scratch), "./all" => "#{scratch}/all",
        "~/no-such" => "#{Dir.home}/no-such", "cafe\u0301" => "#{scratch}/café", "run/a:1" => "#{scratch}/run/a:1",
        "unix:///run/a.sock" => "/run/a.sock", "unix:/run/a.sock" => "/run/a.sock", "file:///a%20b+c" => "/a b+c"
      }.each { |typed, path| assert_equal [path], allowed(typed) }
    end

    def test_addresses_as_people_type_them
      {
        "127.0.0.1:9200" => "127.0.0.1:9200", " Search:09200 " => "search:9200", "[0:0::1]:80" => "[::1]:80",
        "localhost:9200/_bulk" => "localhost:9200", "[::ffff:10.0.0.1]:80" => "10.0.0.1:80",
        "https://API.example" => "api.example:443", "http://api.example/v1?a=b:c@d" => "api.example:80",
        "redis://:p@ss@cache/0" => "cache:6379", "udp://[::1]:8125" => "[::1]:8125", "http://[::1]/" => "[::1]:80"
      }.each { |typed, address| assert_equal [address], allowed(typed) }
    end

    def test_mistakes_name_their_cause
      {
        "api.example" => "a host or a path", "api.example/v1" => "a host or a path", "localhost" => "a host or a path",
        "9200" => "no host", ":9200" => "no host", "postgres:///shop" => "no host", "db:" => "no port",
        "udp://db" => "no port", "db:0" => "1 to 65535", "db:65536" => "1 to 65535", "db:*" => "1 to 65535",
        "::1:80" => "brackets", "[::g]:80" => "invalid IP", "1.2.3:80" => "invalid IP", "a..b:80" => "invalid host",
        "*.example:443" => "wildcard", "/no-such/*.log" => "wildcard", "https://bücher.example" => "ASCII",
        "true" => "what to open", "$HOME/x" => "a path", "a:1, b:2" => "several", "/no-a,/no-b" => "one entry",
        "/a\n/b" => "one entry", "@name" => "abstract", "" => "no value", "file:///a%00" => "a path"
      }.each { |typed, message| assert_refused(message, line: 5) { allowed(typed) } }
      assert_refused("the most is 256") { allowed(*["/a"] * 257) }
    end

    def test_no_error_shows_a_password
      ["https://me:hunter2@", "pg://me:hunter2@db", "https://me:hunter2/x@db", "me:hunter2@db"].each do |typed|
        refute_includes assert_raises(InputError) { allowed(typed) }.explanation, "hunter2"
      end
    end

    def test_any_entry_is_refused_or_reads_back_as_itself
      random = Random.new(13)
      parts = ["a", "1", ".", ":", "::", "/", "[", "]", "@", "%", "~", " ", "é", "https://", "file://", ":80", "%ff"]
      reader = Config::AllowReader.new(Config::Folder.new(scratch))
      read = ->(text) { reader.read(Config::Field.of(text, "--allow", label: "allow")).first }
      entries = Array.new(1000) do
        read.call(Array.new(random.rand(1..5)) { parts.sample(random:) }.join)
      rescue InputError
        nil
      end
      assert_operator entries.compact.size, :>, 100
      entries.compact.each { |entry| assert_match %r{\A/|\A\S+:\d+\z}, entry }
      entries.compact.grep_v(%r{\A/}).each { |address| assert_equal address, read.call(address) }
    end

    def test_the_option_adds_to_a_file_and_starts_from_the_current_folder
      app
      file = write("shop/railgauge.yml", "workloads: {mine: {app: ., paths: /, allow: log}}\n#{PLAIN}")
      options = {"allow" => ["out", "https://api.example"]}
      Dir.chdir(scratch) do
        ["shop", file].each do |target|
          found = Config::CommandLine.file_or_program(target, options).workloads.first
          assert_equal ["#{scratch}/shop/log", "#{scratch}/out", "api.example:443"], found.allow
        end
        assert Config::CommandLine.experiment("forum", ["default"], {"allow" => ["all"]}).workloads.first.allows_all?
        assert_refused("no host", at: "--allow") { Config::CommandLine.file_or_program(file, {"allow" => ["80"]}) }
      end
    end

    def test_paths_move_with_an_experiment
      experiment = load_text("workloads: {one: {builtin: forum, allow: [/log, 'db:1']}}\n#{PLAIN}")
      moved = Relocation.new { |path| "/there#{path}" }.call(experiment)
      assert_equal ["/there/log", "db:1"], moved.workloads.first.allow
    end
  end
end
