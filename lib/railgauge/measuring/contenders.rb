# frozen_string_literal: true

module Railgauge
  module Measuring
    # The variants of one workload, each with its own Ruby, files, gems and data.
    class Contenders
      attr_reader :launches #: Array[Rubies::Launch]
      # One for each variant, once installed.
      attr_reader :slots #: Array[Staging::Slot]
      attr_reader :data #: Staging::DataProvisioner
      # Of their preparation.
      attr_reader :caveats #: Array[Caveat]

      # @rbs @workload: Workload
      # @rbs @variants: Array[Variant]
      # @rbs @notify: notify
      # @rbs @files: Staging::VariantFiles

      # The block gives the variables of a variant that it or the workload may override.
      #: (Workload, Array[Variant], notify: notify) { (Variant) -> Hash[String, String] } -> void
      def initialize(workload, variants, notify:)
        @workload = workload
        @variants = variants
        @notify = notify
        choice = Staging::Revisions::RubyChoice.new(workload, variants)
        @launches = choice.settled.map do |variant|
          env = yield(variant).merge(workload.env)
          Rubies::Launch.new(variant, choice.ruby_of(variant, notify:), folder: workload.root, env:)
        end
        @files = Staging::VariantFiles.new(workload, variants)
        @data = Staging::DataProvisioner.new(workload, notify:)
        @slots = []
        @caveats = []
      end

      #: () -> Fingerprints
      def fingerprints = Fingerprints.new(@workload, launches, @files)

      # Puts their files and gems in the folder. Later variants start from the baseline's lock file.
      #: (String) -> void
      def install(folder)
        @slots = @files.make_slots(launches, folder)
        slots.each do |slot|
          installation = Staging::GemInstallation.new(slot, notify: @notify)
          slot.gems = installation.call(lock: slots.fetch(0).gems.lock, rubies: compared_rubies)
          Staging::Revisions::PathGems.check(slot)
        end
      end

      # Gives the installed variants their data, and runs their set-up.
      #: () -> void
      def prepare
        Staging::DevelopmentPasswords.new(slots, notify: @notify).fill
        data.prepare(slots, files: @files)
        @caveats = Staging::Preparation.new(slots, data, notify: @notify).call
      end

      private

      # The versions that a user's Gemfile must allow. Nil if the experiment names no Ruby.
      #: () -> Array[String]?
      def compared_rubies
        return if @workload.builtin
        return if @variants.none? { |variant| variant.ruby || variant.build }

        launches.map { |launch| launch.ruby.version }
      end
    end
  end
end
