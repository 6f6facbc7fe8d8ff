# frozen_string_literal: true

module Railgauge
  # For tests of `rows`: prepares an app's copies as a run does, and starts no trial.
  module GrownCopies
    Grown = Struct.new(:counts, :caveats, :notes, :answers) do
      def messages = caveats.map(&:message)

      def from_cache? = notes.grep(/from the cache/).any?
    end

    # With the forum's gems, which are compiled already.
    def write_gemfile(folder, gems)
      forum = File.read("#{ROOT}/workloads/forum/Gemfile").sub(", optional: true", "")
      write("#{folder}/Gemfile", forum + gems.map { |name| "gem #{name.inspect}\n" }.join)
      write("#{folder}/Gemfile.lock", File.read("#{ROOT}/workloads/forum/Gemfile.lock"))
    end

    # The block gets the last variant's slot, as a trial would find it, and gives the answers.
    def grow(folder, rows, **settings)
      workload = Workload.new(name: "shop", root: File.join(scratch, folder), paths: ["/"], rows:, **settings)
      variants = %w[a b].map { |name| Variant.new(name:) }
      experiment = Experiment.new(name: "shop", workloads: [workload], variants:)
      notes = []
      notify = ->(note, **) { notes << note }
      Measuring::App::Driver.open(workload, experiment, notify:) do |driver|
        driver.install
        driver.data.prepare(driver.slots, files: nil)
        caveats = with_own_cache { Staging::Preparation.new(driver.slots, driver.data, notify:).call }
        slot = driver.slots.last.tap(&:reset)
        Grown.new(slot.setup_from(Setup.new).rows, caveats, notes, (yield slot if block_given?))
      end
    end

    def with_own_cache
      before = ENV["XDG_CACHE_HOME"]
      ENV["XDG_CACHE_HOME"] = File.join(scratch, "cache")
      yield
    ensure
      ENV["XDG_CACHE_HOME"] = before
    end
  end
end
