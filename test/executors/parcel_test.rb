# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ParcelTest < Test
    include InProcess
    include Repository

    KEYS = %w[
      .env .env.production .kamal/secrets config/application.yml config/credentials/a.key config/master.key
    ].freeze

    def setup
      write("shop/config/secrets.yml", "production: <%= ENV['KEY'] %>")
      write("shop/.env.example", "KEY=")
      commit_all("shop")
      KEYS.each { |path| write("shop/#{path}", "hunter2") }
      write("shop/.bundle/config", %(BUNDLE_GEMS__EXAMPLE__COM: "me:hunter2"\nBUNDLE_BUILD__PG: "--fast"\n))
      write("shop/.git/modules/lib/config", "hunter2")
      write("shop/.git/modules/lib/objects/pack", "")
    end

    def test_keys_stay_behind_and_are_named
      parcel, files = pack(with_keys: false)
      assert_equal [*KEYS, "the credentials in .bundle/config"], parcel.withheld
      assert_empty files.select { |_path, text| text.include?("hunter2") }.keys
      assert_equal %(BUNDLE_BUILD__PG: "--fast"\n), files.fetch(".bundle/config")
      assert_empty %w[config/secrets.yml .env.example .git/HEAD] - files.keys
      assert_equal "hunter2", File.read("#{scratch}/shop/.env")
    end

    def test_keys_travel_on_request
      parcel, files = pack(with_keys: true)
      assert_empty parcel.withheld
      assert_empty KEYS - files.keys
    end

    def test_keys_cannot_be_sent_to_no_host
      file = write("shop/railgauge.yml", "workloads: {a: {command: 'true'}}\nvariants: {one: }")
      [[], %w[--on slurm]].each do |words|
        assert_includes call("run", file, "--send-keys", *words, status: 2).err, "--send-keys is for --on ssh://"
      end
    end

    private

    def pack(with_keys:)
      workload = Workload.command("shop", ["true"], root: "#{scratch}/shop", bundled: false)
      experiment = Experiment.new(name: "shop", workloads: [workload], variants: [Variant.new(name: "a", ref: "HEAD")])
      parcel = Executors::Parcel.new(experiment, with_keys:)
      parcel.pack { |tarball| system("tar", "-xzf", tarball, "-C", scratch, "./files", exception: true) }
      copy = File.join(scratch, "files", workload.root)
      paths = Dir.glob("**/*", File::FNM_DOTMATCH, base: copy).select { |path| File.file?(File.join(copy, path)) }
      [parcel, paths.to_h { |path| [path, File.binread(File.join(copy, path))] }]
    end
  end
end
