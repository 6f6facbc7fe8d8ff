# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Railgauge cannot copy a MySQL database, so a trial may reach one only if the experiment shares it.
    module Mysql
      unless RailgaugeProbe.on?("shared_database")
        Guards.forbid("Mysql2::Client", "MySQL database")
        Guards.forbid("Trilogy", "MySQL database")
      end
    end
  end
end
