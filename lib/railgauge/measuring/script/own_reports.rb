# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Makes the reports of a benchmark-ips script the variants of an experiment, with the first as the baseline. Each
      # call of `Benchmark.ips` is a workload.
      class OwnReports
        NAME_LENGTH = 48 #: Integer

        # @rbs @experiment: Experiment
        # @rbs @workload: Workload
        # @rbs @notify: notify

        # The experiment has the script, and one variant.
        #: (Experiment, notify: notify) -> void
        def initialize(experiment, notify:)
          @experiment = experiment
          @workload = experiment.workloads.fetch(0)
          @notify = notify
        end

        # `block` is the number of the only call to measure, from 1.
        #: (block: Integer?) -> Experiment
        def experiment(block:)
          refuse("it does not call `Benchmark.ips`") unless IpsReports.possible_in?(@workload)

          blocks = Driver.ips_blocks(@workload, @experiment, notify: @notify)
          chosen = choose(blocks, block)
          workloads = chosen.map { |number| workload_of(blocks.fetch(number - 1), (number unless blocks.one?)) }
          @experiment.with(workloads:, variants: variants_of(blocks.fetch(chosen.fetch(0) - 1)))
        end

        private

        # The numbers of the blocks to measure.
        #: (Array[ProbeClient::IpsBlock], Integer?) -> Array[Integer]
        def choose(blocks, wanted)
          numbers = (1..blocks.size).select { |number| blocks.fetch(number - 1).labels.size > 1 }
          refuse("no call of `Benchmark.ips` has two reports") if numbers.empty?
          return [wanted] if wanted && numbers.include?(wanted)

          alike = numbers.uniq { |number| blocks.fetch(number - 1).titles }.one?
          return numbers if alike && wanted.nil?

          choices = numbers.map { |number| "--block #{number}: #{blocks.fetch(number - 1).titles.join(", ")}" }
          problem = wanted ? "has no block #{wanted} with two reports" : "compares other reports in each of its blocks"
          raise InputError.new("#{@workload.name} #{problem}",
            at: @workload.location, details: choices.join("\n"), hint: "choose one of these")
        end

        #: (ProbeClient::IpsBlock, Integer?) -> Workload
        def workload_of(block, number)
          name = number ? Config::Name.from("#{@workload.name}: block #{number}") : @workload.name
          workload = @workload.with(name:, report: block.labels.fetch(0))
          return workload unless block.own_loop

          @notify.call("The values of #{name} are not compared, since a report there runs its own loop")
          workload.with(ignore: [Workload::IGNORE_ALL])
        end

        #: (ProbeClient::IpsBlock) -> Array[Variant]
        def variants_of(block)
          IpsReports.check_count(@workload, block.labels)
          taken = [] #: Array[String]
          block.titles.each_with_index.map do |title, index|
            label = title.strip.empty? ? "report #{index + 1}" : title.strip
            taken << Config::Name.free(Config::Name.from(label, length: NAME_LENGTH), taken)
            @experiment.baseline.with(name: taken.fetch(-1), report_index: index)
          end
        end

        #: (String) -> bot
        def refuse(reason)
          raise InputError.new("no variant is given, and #{@workload.name} has none of its own: #{reason}",
            at: @workload.location, hint: "add some, like `jit=off jit=yjit`")
        end
      end
    end
  end
end
